// A server for the built site, and a page object for a lab wherever it is shown.
import { test as base, expect } from "@playwright/test";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
// dist/ is served under each of these folders, so every test also runs under a sub-path.
const HEADERS = {
  labs: {},
  cors: { "Access-Control-Allow-Origin": "*" },
  "no-workers": { "Content-Security-Policy": "worker-src 'none'" },
  "no-wasm": { "Content-Security-Policy": "script-src 'self'" },
};

async function answer(request, response) {
  const url = new URL(request.url, "http://localhost");
  const [, folder, ...path] = url.pathname.split("/");
  if (folder === "host") {
    const head = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">';
    return response.writeHead(200, { "Content-Type": "text/html" }).end(head + url.searchParams.get("html"));
  }
  const file = `dist/${path.join("/") || "index.html"}`;
  const body = await readFile(file).catch(() => undefined);
  response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(file)] ?? "text/plain", ...HEADERS[folder] }).end(body);
}

export class Lab {
  /** `scope` is a page, a frame or an element. */
  constructor(page, scope = page) {
    this.page = page;
    this.scope = scope;
  }

  async ready() {
    await expect(this.scope.locator("[data-lab] canvas")).toBeVisible();
    await expect(this.scope.locator("[aria-busy=true]")).toHaveCount(0, { timeout: 60_000 });
  }

  readout = (name) => this.scope.locator(`[data-readout=${name}]`);
  button = (name) => this.scope.getByRole("button", { name, exact: true }).filter({ visible: true });
  slider = (key) => this.scope.locator(`input[type=range][data-control=${key}]`);
  handle = (key) => this.scope.locator(`[role=slider][data-control=${key}]`).first();
  alerts = () => this.scope.getByRole("alert");
  numbers = async () => (await this.scope.locator("[data-readout]").allTextContents()).join(" ");
  picture = () => this.scope.locator("[data-lab] canvas").evaluate((canvas) => canvas.toDataURL());

  async type(label, text) {
    const field = this.scope.getByLabel(`${label}, typed`, { exact: true });
    await field.fill(text);
    await field.press("Enter");
  }

  /** Presses on a control's centre and moves, without letting go. */
  async grab(control, right, down = 0) {
    await control.hover();
    const { x, y, width, height } = await control.boundingBox();
    await this.page.mouse.down();
    await this.page.mouse.move(x + width / 2 + right, y + height / 2 + down, { steps: 6 });
  }

  async drag(control, right, down = 0) {
    await this.grab(control, right, down);
    await this.page.mouse.up();
  }
}

export const test = base.extend({
  server: [
    // eslint-disable-next-line no-empty-pattern
    async ({}, use) => {
      const server = createServer(answer);
      await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
      const { port } = server.address();
      // A course page is on another origin than the labs.
      const hosting = (html) => `http://localhost:${port}/host?html=${encodeURIComponent(html)}`;
      await use({ origin: `http://127.0.0.1:${port}`, site: `http://127.0.0.1:${port}/labs/`, hosting });
      server.close();
    },
    { scope: "worker" },
  ],

  // Every test fails on a console error that it does not take out of this list, or on a request elsewhere.
  errors: [
    async ({ page }, use) => {
      const errors = [];
      page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      page.on("pageerror", (error) => errors.push(error.message));
      page.on("request", (request) => /^https?:\/\/(?!127\.0\.0\.1|localhost)/.test(request.url()) && errors.push(request.url()));
      await use(errors);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],

  open: async ({ page, server }, use) => {
    await use(async (link) => {
      await page.goto("about:blank");
      await page.goto(server.site + link);
      const lab = new Lab(page);
      await lab.ready();
      return lab;
    });
  },

  // The list of labs and views, as a visitor finds it.
  labs: [
    async ({ browser, server }, use) => {
      const page = await browser.newPage({ reducedMotion: "reduce" });
      const links = async (selector) => {
        await page.locator(selector).first().waitFor();
        return page.locator(selector).evaluateAll((links) => links.map((link) => link.getAttribute("href")));
      };
      await page.goto(server.site);
      const labs = {};
      for (const lab of await links(".cards a")) {
        await page.goto(server.site + lab);
        labs[lab] = await links(`[data-lab=${lab.slice(2)}] a[href^="${lab}/"]`);
      }
      await page.close();
      await use(labs);
    },
    { scope: "worker" },
  ],
  views: ({ labs }, use) => use(Object.values(labs).flat()),
});

export { expect };
