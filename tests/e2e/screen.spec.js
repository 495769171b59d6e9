// The screen that all views share, tried on the game.
import { Lab, expect, test } from "./fixtures.js";

const GAME = "#/thresholds/game";

test("the lender's best reply on TransRisk is on screen", async ({ page, open }) => {
  const lab = await open(GAME);
  await page.getByLabel("Follow the best cut-off").check();
  await lab.type("Subsidy to group B", "60%");
  for (const [name, text] of Object.entries({ profit: "$9.11", rate_a: "65.7%", rate_b: "22.3%", burden_b: "0.847" })) {
    await expect(lab.readout(name)).toHaveText(text);
  }
  await expect(lab.handle("t")).toHaveAttribute("aria-valuenow", "64");
  await lab.handle("t").press("ArrowLeft");
  await expect(page).toHaveURL(/game\?subsidy=0.6&t=63.5$/);
});

test("Back and Forward undo and redo a drag", async ({ page, open }) => {
  const lab = await open(GAME);
  await lab.drag(lab.handle("t"), 121);
  await expect(page).toHaveURL(/t=63$/, { timeout: 1000 });
  await page.goBack();
  await expect(lab.readout("profit")).toHaveText("$7.01");
  await page.goForward();
  await expect(lab.readout("profit")).toHaveText("$9.13");
});

test("bad links and bad typing get a message and a working lab", async ({ page, open, server }) => {
  const lab = await open(`${GAME}?t=39&%3Cimg%20src%3Dx%3E=1`);
  await expect(lab.alerts()).toHaveText("This view has no setting “<img src=x>”.");
  await expect(lab.readout("profit")).toHaveText("$3.28");
  await lab.type("Cut-off", "48");
  await lab.type("Cut-off", "480");
  await expect(lab.alerts()).toHaveText("Cut-off must be a number from 0.0 to 100.0.");
  await expect(lab.readout("profit")).toHaveText("$7.01");
  await lab.slider("t").press("ArrowRight");
  await expect(lab.alerts()).toHaveCount(0);

  for (const [link, named] of [["#/thresholds/nowhere", "nowhere"], ["#/thresholds?step=99", "99"], ["#/nothing", "nothing"]]) {
    await page.goto(server.site + link);
    await expect(lab.alerts()).toContainText(named);
    await expect(page.locator("canvas").first()).toBeVisible();
  }
});

test("a typed population travels in the link", async ({ page, open }) => {
  const lab = await open(`${GAME}?data=bins&show=counts`);
  await lab.type("Applicants by score, B, 80+", "110");
  await expect(lab.readout("rate_b")).toHaveText("65.0%");
  await expect(page).toHaveURL(/counts=10,10,20,30,30,30,30,20,10,110/);
  await lab.button("Reset").click();
  await expect(page).toHaveURL(/\?data=bins&show=counts$/);
});

test("a readout lights people up and unfolds; a person can be followed; a pin shows changes", async ({ page, open }) => {
  const lab = await open(GAME);
  const plain = await lab.picture();
  await lab.readout("profit").click();
  await expect(page.locator(".formula")).toContainText("≈ 0.07005");
  expect(await lab.picture()).not.toBe(plain);
  await lab.button("Pin").click();
  await expect.poll(lab.picture).toBe(plain);

  await lab.type("Cut-off", "63");
  await expect(page.locator(".value .change").first()).toHaveText("+$2.12");
  const { x, y } = await page.locator("canvas").boundingBox();
  await page.mouse.click(x + 60, y + 305);
  await expect(page.locator(".story")).toContainText(/group B scores \d.*stay rejected/);
  const story = await page.locator(".story").textContent();
  await lab.button("Next person").click();
  await expect(page.locator(".story")).not.toHaveText(story);
});

test("a finger drags a handle", async ({ browser, server }) => {
  const page = await browser.newPage({ viewport: { width: 375, height: 700 }, hasTouch: true, isMobile: true });
  await page.goto(server.site + GAME);
  const lab = new Lab(page);
  await lab.ready();
  const { x, y } = await lab.handle("t").boundingBox();
  const device = await page.context().newCDPSession(page);
  for (const [type, right] of [["touchStart", 0], ["touchMove", 20], ["touchMove", 57]]) {
    await device.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: x + 22 + right, y: y + 22 }] });
  }
  await expect(lab.handle("t")).toHaveAttribute("aria-valuenow", "68");
  await page.close();
});

test("the home page moves, unless motion is unwelcome", async ({ page, server }) => {
  for (const [reducedMotion, moves] of [["no-preference", true], ["reduce", false]]) {
    await page.emulateMedia({ reducedMotion });
    await page.goto("about:blank");
    await page.goto(server.site);
    const caption = page.locator(".caption p");
    const before = await caption.textContent();
    await page.waitForTimeout(1000);
    expect((await caption.textContent()) !== before).toBe(moves);
  }
});

test("? lists the keys, and a clicker leaves the focused slider alone", async ({ page, open }) => {
  const lab = await open("#/thresholds?step=2&present=1");
  await page.locator("input[type=range]").first().press("PageUp");
  await expect(page.locator(".paging")).toHaveText(/^1 of/);
  const numbers = await lab.numbers();
  await page.locator("input[type=range]").first().press("PageUp");
  expect(await lab.numbers()).toBe(numbers);
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Page Down");
});
