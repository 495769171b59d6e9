// What every view must do. These tests walk the site's own list, so a new view needs no new test.
import axe from "axe-core";
import { expect, test } from "./fixtures.js";

const overflow = (page) =>
  page.evaluate(() =>
    [document.documentElement, ...document.querySelectorAll(".panel, .words")].flatMap((box) => [
      box.scrollHeight - box.clientHeight,
      box.scrollWidth - box.clientWidth,
    ]),
  );

async function violations(page) {
  await page.evaluate(axe.source);
  const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const { violations } = await page.evaluate((runOnly) => window.axe.run({ runOnly, iframes: false }), tags);
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`));
}

test("a real pointer on the main control changes the figure and a readout before release", async ({ page, open, views }) => {
  for (const view of views) {
    const lab = await open(view);
    const [numbers, picture, entries] = [await lab.numbers(), await lab.picture(), await page.evaluate(() => history.length)];
    await lab.grab(page.locator("input[type=range], [role=slider]").filter({ visible: true }).first(), -90);
    await expect.poll(lab.numbers, view).not.toBe(numbers);
    await expect.poll(lab.picture, view).not.toBe(picture);
    await page.mouse.up();
    await expect(page).toHaveURL(/\?\w+=/);
    await page.waitForTimeout(500);
    await lab.ready();
    expect(await page.evaluate(() => history.length), view).toBeLessThanOrEqual(Math.min(entries + 1, 50));

    const dragged = await lab.numbers();
    await page.reload();
    await lab.ready();
    expect(await lab.numbers(), `${view} from its link`).toBe(dragged);
  }
});

test("every handle follows the pointer and obeys arrows, Home and End", async ({ page, open, views }) => {
  test.slow();
  for (const view of views) {
    const lab = await open(view);
    const handles = page.locator(".handle");
    const labels = await handles.evaluateAll((all) => all.map((handle) => handle.ariaLabel));
    for (const label of [...new Set(labels)].slice(0, 6)) {
      const [handle, place] = [page.getByRole("slider", { name: label, exact: true }).first(), `${view}: ${label}`];
      const value = async () => Number(await handle.getAttribute("aria-valuenow"));
      const start = await value();
      await lab.drag(handle, start < Number(await handle.getAttribute("aria-valuemax")) ? 45 : -45, -25);
      await lab.ready();
      if ((await value()) === start) await lab.drag(handle, -45, 25);
      await expect.poll(value, place).not.toBe(start);
      for (const [key, limit, back] of [["Home", "aria-valuemin", "ArrowRight"], ["End", "aria-valuemax", "ArrowLeft"]]) {
        await handle.press(key);
        await lab.ready();
        const end = Number(await handle.getAttribute(limit));
        await expect.poll(value, place).toBe(end);
        await handle.press(back);
        await expect.poll(value, place).not.toBe(end);
      }
      await expect(lab.alerts()).toHaveCount(0);
      await lab.button("Reset").click();
      await lab.ready();
    }
  }
});

test("a run plays, pauses and rewinds to the same rounds", async ({ page, open, views }) => {
  for (const view of views) {
    const lab = await open(view);
    if ((await lab.button("Rewind").count()) === 0) continue;
    const round = page.locator(".control", { has: page.getByLabel("Rewind") }).getByRole("slider");
    const firstRounds = async () => {
      const seen = [];
      for (const name of ["Rewind", "Step forward", "Step forward"]) {
        await lab.button(name).click();
        await lab.ready();
        seen.push(await lab.numbers());
      }
      return seen;
    };
    const [first, stepped] = [await firstRounds(), Number(await round.inputValue())];
    expect(new Set(first).size, view).toBe(3);
    await lab.button("Play").click();
    await expect.poll(async () => Number(await round.inputValue()), view).toBeGreaterThan(stepped + 1);
    await lab.button("Pause").click();
    const paused = await round.inputValue();
    await page.waitForTimeout(700);
    await expect(round, view).toHaveValue(paused);
    expect(await firstRounds(), view).toEqual(first);
  }
});

test("every view fits a laptop, a projector and a phone", async ({ page, open, views, server }) => {
  for (const view of views) {
    await open(view);
    for (const [query, width, height] of [["", 1280, 720], ["?present=1", 1280, 720], ["?present=1", 1024, 768]]) {
      await page.setViewportSize({ width, height });
      await page.goto(server.site + view + query);
      await expect(page.locator(".lab.present")).toHaveCount(query ? 1 : 0);
      await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
      expect.soft(Math.max(...(await overflow(page))), `${view}${query} at ${width}`).toBe(0);
    }
    await page.setViewportSize({ width: 320, height: 640 });
    await open(view);
    expect.soft((await overflow(page))[1], `${view} on a phone`).toBe(0);
  }
});

test("every lesson plays to its end by clicker, without scrolling", async ({ page, open, labs }) => {
  test.slow();
  await page.emulateMedia({ reducedMotion: "reduce" });
  for (const [width, height] of [[1280, 720], [1024, 768]]) {
    await page.setViewportSize({ width, height });
    for (const link of Object.keys(labs)) {
      const lab = await open(`${link}?present=1`);
      await page.keyboard.press("PageDown");
      await expect(page.locator(".paging")).toHaveText(/^1 of \d+$/);
      const steps = Number((await page.locator(".paging").textContent()).split(" of ")[1]);
      for (let press = 0; press < 2 * steps; press++) {
        await expect(page.locator(".paging")).toHaveText(`${Math.floor(press / 2) + 1} of ${steps}`);
        await lab.ready();
        await expect(lab.alerts()).toHaveCount(0);
        await expect(page.locator(".words")).not.toContainText("{{");
        await expect(page.locator(".words code")).toHaveCount(0);
        expect.soft(Math.max(...(await overflow(page))), `${page.url()} at ${width}`).toBe(0);
        await page.keyboard.press("PageDown");
      }
    }
  }
});

test("every view meets WCAG 2.2 AA, folded and unfolded, light and dark", async ({ page, open, views }) => {
  test.slow();
  for (const [index, view] of views.entries()) {
    await page.emulateMedia({ colorScheme: index % 2 ? "dark" : "light" });
    await open(view);
    await expect(page.locator("canvas")).toHaveAccessibleName(/\d/);
    expect.soft(await violations(page), view).toEqual([]);
    await page.locator(".panel details").evaluateAll((all) => all.forEach((details) => (details.open = true)));
    await page.emulateMedia({ colorScheme: index % 2 ? "light" : "dark" });
    expect.soft(await violations(page), `${view}, unfolded`).toEqual([]);
  }
});

test("the home page, a lesson and the dialogs meet WCAG 2.2 AA", async ({ page, open, server }) => {
  await page.goto(server.site);
  await page.locator(".cards").waitFor();
  expect.soft(await violations(page), "home").toEqual([]);
  const lab = await open("#/thresholds?step=1");
  expect.soft(await violations(page), "lesson").toEqual([]);
  for (const buttons of [["Share"], ["Export", "Numbers"], ["My lesson", "Add the present scene as a step"]]) {
    for (const name of buttons) await lab.button(name).click();
    expect.soft(await violations(page), buttons[0]).toEqual([]);
    await page.keyboard.press("Escape");
  }
});
