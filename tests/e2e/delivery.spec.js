// The ways that a lab reaches a class: a site, one file, a frame, a deck and a package.
import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { Lab, expect, test } from "./fixtures.js";

/** A lesson needs a file and a job, so playing one shows that the worker's module has booted. */
async function playsALesson(lab) {
  await lab.ready();
  await lab.button("Start the lesson").click();
  await lab.button("Reveal").click();
  await expect(lab.scope.locator(".words")).toContainText(/\$\d/);
  await expect(lab.alerts()).toHaveCount(0);
}

test("the first load and the single file keep to their budgets", async ({ page, open }) => {
  const paths = new Set();
  page.on("request", (request) => paths.add(request.url().split("/labs/")[1] || "index.html"));
  await open("#/thresholds");
  await page.waitForTimeout(500);
  expect(paths).toContain("page_bg.wasm");
  expect([...paths].filter((path) => /rest|worker/.test(path))).toEqual([]);
  const bytes = [...paths].reduce((sum, path) => sum + gzipSync(readFileSync(`dist/${path}`)).length, 0);
  console.log(`first load: ${bytes} bytes gzipped; single file: ${statSync("dist/goodhart.html").size} bytes`);
  expect(bytes).toBeLessThanOrEqual(450_000);
  expect(statSync("dist/goodhart.html").size).toBeLessThanOrEqual(4_000_000);
});

test("the module's second half is fetched at its first call if nothing announced it", async ({ page, open }) => {
  const lab = await open("#/thresholds");
  await Promise.all([page.waitForRequest(/rest.wasm\?for=/), lab.button("Share").dispatchEvent("click")]);
  await expect(page.getByLabel("QR code of the link")).toBeVisible();
});

test("jobs run in a worker fetched by URL", async ({ page, open }) => {
  await playsALesson(await open("#/thresholds"));
  expect(page.workers()).toHaveLength(1);
});

test("jobs run on the page where workers are forbidden", async ({ page, server, errors }) => {
  await page.goto(`${server.origin}/no-workers/#/thresholds`);
  await playsALesson(new Lab(page));
  expect(page.workers()).toHaveLength(0);
  // The browser itself reports the refusal.
  expect(errors.splice(0)).toEqual([expect.stringContaining("worker-src")]);
});

test("a file that fails to load says so, and can be tried again", async ({ page, open, errors }) => {
  await page.route("**/worker_bg.wasm", (route) => route.abort(), { times: 1 });
  const lab = await open("#/thresholds?step=1");
  await expect(lab.alerts()).toContainText("worker_bg.wasm could not be loaded");
  await lab.button("Try again").click();
  await expect(lab.button("Reveal")).toBeVisible();
  expect(errors.splice(0)).toEqual([expect.stringContaining("ERR_FAILED")]);
});

test("the page says why WebAssembly cannot start", async ({ page, server, errors }) => {
  await page.goto(`${server.origin}/no-wasm/`);
  await expect(page.getByRole("alert")).toContainText("wasm-unsafe-eval");
  await page.goto(pathToFileURL("dist/index.html").href);
  await expect(page.getByRole("alert")).toContainText("open goodhart.html");
  await page.addInitScript(() => delete window.WebAssembly);
  await page.goto(server.site);
  await expect(page.getByRole("alert")).toContainText("needs WebAssembly");
  errors.length = 0;
});

test("the single file shows every view from disk, with no network", async ({ page, context, views }) => {
  await context.setOffline(true);
  const [file, lab] = [pathToFileURL("dist/goodhart.html").href, new Lab(page)];
  for (const view of views.toReversed()) {
    await page.goto(file + view);
    await expect(page.locator(`[data-view="${view.split("/")[2]}"]`)).toBeVisible();
    await lab.ready();
    await expect(lab.alerts()).toHaveCount(0);
  }
  await playsALesson(lab);
  expect(page.workers()).toHaveLength(1);
});

test("in a sandboxed frame, links and exports are text and a lesson outlasts a reload", async ({ page, server, errors }) => {
  await page.goto(server.hosting(`<iframe sandbox="allow-scripts" width="1240" height="690" src="${server.site}goodhart.html#/thresholds"></iframe>`));
  const lab = new Lab(page, page.frameLocator("iframe"));
  await lab.ready();
  await lab.type("Cut-off", "39");
  await lab.button("Share").click();
  await expect(lab.scope.getByLabel("Link", { exact: true })).toHaveValue(/goodhart.html#\/thresholds\/game\?t=39$/);
  await lab.button("Copy").first().click();
  expect(await page.frames()[1].evaluate(() => String(getSelection()))).toMatch(/t=39$/);
  await lab.button("Close").click();
  await lab.button("Export").click();
  await lab.button("SVG").click();
  await expect(lab.scope.getByRole("textbox", { name: "SVG" })).toHaveValue(/^<svg/);
  await lab.button("Worksheet").click();
  await lab.button("Print").click();
  await expect(lab.alerts()).toContainText("Printing is not allowed here");
  await lab.button("Close").click();

  await lab.button("My lesson").click();
  await lab.button("Add the present scene as a step").click();
  await lab.scope.getByLabel("Title", { exact: true }).fill("Kept");
  await page.frames()[1].evaluate(() => location.reload());
  await expect(lab.scope.getByRole("dialog")).toHaveCount(0);
  await lab.button("My lesson").click();
  await expect(lab.button("1. Kept")).toBeVisible();
  await lab.button("Close").click();
  await playsALesson(lab);
  await lab.button("Present").click();
  await expect(lab.scope.locator(".present")).toBeVisible();
  expect(errors).toEqual([]);
});

test("an embed is usable at a fixed height, wide or narrow", async ({ page, server }) => {
  for (const [width, height] of [[900, 420], [500, 420]]) {
    await page.goto(server.hosting(`<iframe width="${width}" height="${height}" src="${server.site}#/thresholds?embed=1"></iframe>`));
    const lab = new Lab(page, page.frameLocator("iframe"));
    await lab.ready();
    await expect(lab.scope.getByRole("navigation")).toHaveCount(0);
    const entries = await page.evaluate(() => history.length);
    await lab.drag(lab.handle("t"), 40);
    await expect(lab.readout("profit")).not.toHaveText("$7.01");
    await lab.button("Reset").click();
    await expect(lab.readout("profit")).toHaveText("$7.01");
    await page.waitForTimeout(600);
    expect(await page.evaluate(() => history.length)).toBe(entries);
  }
});

test("a reveal.js deck keeps its keys after a click in a lab", async ({ page, server }) => {
  await page.goto(`${server.site}examples/slides.html#/1`);
  const slide = () => page.evaluate(() => window.Reveal.getIndices().h);
  const game = new Lab(page, page.frameLocator("iframe[title='The game']"));
  await game.ready();
  await game.drag(game.handle("t"), 60);
  const moved = Number(await game.handle("t").getAttribute("aria-valuenow"));
  await page.keyboard.press("ArrowRight");
  await expect(game.handle("t")).toHaveAttribute("aria-valuenow", String(moved + 0.5));
  expect(await slide()).toBe(1);
  for (const next of [2, 3]) {
    await page.keyboard.press("PageDown");
    await expect.poll(slide).toBe(next);
  }

  // A lesson takes the clicker until it runs out of steps.
  const lesson = new Lab(page, page.frameLocator("iframe[title='The thresholds lesson']"));
  await lesson.button("Reveal").click();
  await page.keyboard.press("PageDown");
  await expect(lesson.scope.locator(".paging")).toHaveText(/^2 of/);
  await page.keyboard.press("PageUp");
  await expect(lesson.scope.locator(".paging")).toHaveText(/^1 of/);
  await page.keyboard.press("PageUp");
  await expect.poll(slide).toBe(2);
});

test("dist/ packs for npm with its types and all that the element loads", () => {
  const [{ name, files }] = Object.values(JSON.parse(execFileSync("npm", ["pack", "./dist", "--dry-run", "--json"])));
  expect(name).toBe("goodhart");
  const needed = ["goodhart.js", "goodhart.d.ts", "host.js", "page.js", "page_bg.wasm", "worker_bg.wasm", "lessons/thresholds.md", "data/README.md"];
  expect(files.map(({ path }) => path)).toEqual(expect.arrayContaining(needed));
});
