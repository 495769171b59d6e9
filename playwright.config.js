import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests/e2e",
  timeout: 180_000,
  expect: { timeout: 20_000 },
  workers: 2,
  fullyParallel: true,
  reporter: "list",
  use: { viewport: { width: 1280, height: 720 }, launchOptions: { executablePath: process.env.CHROMIUM } },
});
