// Sharing, exporting, homework and a lecturer's own lesson.
import jsQR from "jsqr";
import { readFileSync } from "node:fs";
import { Lab, expect, test } from "./fixtures.js";

const LESSON = readFileSync("tests/views/lesson-version-1.md", "utf8");
const linkTo = (lesson, step) => `#/thresholds?step=${step}&lesson=${encodeURIComponent(lesson)}`;

async function download(lab) {
  const [file] = await Promise.all([lab.page.waitForEvent("download"), lab.button("Download").click()]);
  return readFileSync(await file.path());
}

test("Share gives a link, a QR code that scans, and snippets that work", async ({ page, open, server }) => {
  const lab = await open("#/thresholds/game?t=39");
  await lab.button("Share").click();
  await page.getByText("Controls to offer").click();
  await page.getByRole("checkbox", { name: "All", exact: true }).uncheck();
  await page.getByRole("checkbox", { name: "Subsidy to group B" }).check();
  const link = `${server.site}#/thresholds/game?t=39&show=subsidy`;
  await expect(page.getByLabel("Link", { exact: true })).toHaveValue(link);

  const scan = async () => {
    const png = (await page.getByLabel("QR code of the link").screenshot()).toString("base64");
    const [pixels, width, height] = await page.evaluate(async (png) => {
      const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      return [[...context.getImageData(0, 0, image.width, image.height).data], image.width, image.height];
    }, png);
    return jsQR(Uint8ClampedArray.from(pixels), width, height)?.data;
  };
  await expect.poll(scan).toBe(link);

  const snippets = {};
  for (const name of ["iframe", "Element", "reveal.js", "Quarto", "MyST"]) {
    await lab.button(name).click();
    snippets[name] = await page.getByLabel("Snippet").inputValue();
  }
  expect(snippets.Quarto).toContain('data-external="1"');
  expect(snippets.MyST).toContain(`{iframe} ${link}&embed=1`);
  expect(snippets["reveal.js"]).toContain(`${server.site}reveal-keys.js`);
  await page.goto(server.hosting(snippets.Element.replace("/labs/", "/cors/") + snippets.iframe));
  for (const scope of [page.locator("goodhart-lab"), page.frameLocator("iframe")]) {
    await expect(new Lab(page, scope).readout("profit")).toHaveText("$3.28");
    await expect(scope.locator("[data-control]")).toHaveCount(1);
  }
});

test("Export gives the figure, the numbers, the rows and a worksheet", async ({ page, open }) => {
  const lab = await open("#/thresholds/game?t=39");
  await lab.button("Export").click();
  const png = await download(lab);
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", 2640]);
  await lab.button("SVG").click();
  const svg = (await download(lab)).toString();
  expect(await page.evaluate((svg) => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement.textContent, svg)).toContain("Priced out");
  await lab.button("Numbers").click();
  expect((await download(lab)).toString()).toMatch(/^\ufeffname,readout,value,unit\nprofit,Profit,3\.279\d+,\$\n/);
  await expect(page.getByRole("table", { name: "Points along" })).toContainText("People respond");
  await lab.button("Rows").click();
  expect((await download(lab)).toString().trim().split("\n")).toHaveLength(401);

  await lab.button("Worksheet").click();
  const sheet = page.frameLocator("iframe.preview");
  await expect(sheet.locator("section svg").nth(7)).toBeAttached();
  await expect(sheet.locator(".answer")).toHaveCount(0);
  await page.getByLabel("With answers").check();
  await expect(sheet.locator(".answer").first()).toContainText(/\$\d/);
});

test("a guess stays beside its answer, and the reveal says when its scene was left", async ({ page, open }) => {
  const lab = await open(linkTo(LESSON, 1));
  await expect(page.locator(".words math")).toBeVisible();
  await lab.button("It rises").click();
  await lab.button("Reveal").click();
  await expect(page.locator(".words")).toHaveText("From $9.11 to $3.28.");
  await expect(page.locator(".option")).toHaveText(["Yours: It rises", "✓ It falls"]);
  await expect(lab.readout("profit")).toHaveText("$3.28");
  await lab.type("Cut-off", "63");
  await lab.button("Back to the scene described").click();
  await expect(lab.readout("profit")).toHaveText("$3.28");
});

test("a reveal in motion does not undo Present", async ({ page, open }) => {
  const lab = await open(linkTo(LESSON, 1));
  await lab.button("Reveal").click();
  await lab.button("Present").dispatchEvent("click");
  await expect(lab.readout("profit")).toHaveText("$3.28");
  await expect(page.locator(".present")).toBeVisible();
});

test("homework is checked, gives nothing away, and can be copied out after a reload", async ({ page, open }) => {
  const lab = await open(linkTo(LESSON, 2));
  await expect(page.locator("body")).not.toContainText("4.50");
  for (const [answer, verdict] of [["4.4", "Not yet."], ["many", "Type a number first."], ["$4,52", "Right."]]) {
    await page.getByLabel("Your answer").fill(answer);
    await lab.button("Check").click();
    await expect(page.locator(".result")).toHaveText(verdict);
  }
  await lab.button("Next step").click();
  await expect(page.locator(".goals li")).toHaveText(["○ Profit ≥ $9.00 (now $7.01)", "○ Acceptance gap ≤ 50.0 pts (now 58.1 pts)"]);
  await lab.type("Cut-off", "64");
  await lab.type("Subsidy to group B", "60");
  await lab.button("Check").click();
  await expect(page.locator(".result")).toHaveText("Right.");
  await expect(page).toHaveURL(/subsidy=0.6/);
  await page.reload();
  await expect(lab.readout("profit")).toHaveText("$9.11");
  await lab.button("My answers").click();
  await expect(page.getByRole("textbox", { name: "My answers" })).toHaveValue(/A number\s+\$4,52 \(right\)\s+3. A goal\s+#\/thresholds\/game\?subsidy=0.6&t=64 \(right\)/);
});

test("a lecturer writes a lesson across labs, reorders it, reloads, and shares it", async ({ page, open, labs, server }) => {
  const scenes = ["#/thresholds/game?t=39", Object.keys(labs).at(-1), "#/thresholds/game?data=bins"];
  let lab;
  for (const [index, scene] of scenes.entries()) {
    lab = await open(scene);
    await lab.button("My lesson").click();
    await lab.button("Add the present scene as a step").click();
    await page.getByLabel("Title", { exact: true }).fill(`Scene ${index}`);
    await page.getByLabel("Question").fill(`Question ${index}`);
  }
  await page.getByLabel("Caption").fill("It is {{profit}}.");
  await page.getByLabel("It asks for").selectOption("A number");
  await expect(lab.alerts()).toContainText("no readout");
  await page.getByLabel("Readout asked for").selectOption("Profit");
  await expect(lab.alerts()).toHaveCount(0);
  for (const name of ["Move step 3 up", "Delete step 3", "Undo", "Delete step 1"]) await lab.button(name).click();
  await page.reload();
  await lab.button("My lesson").click();
  await expect(page.locator(".steps li")).toHaveText(["1. Scene 2", "2. Scene 1"]);
  const link = await page.getByLabel("Link to my lesson").inputValue();
  await lab.button("File").click();
  const file = await download(lab);

  await page.evaluate(() => localStorage.clear());
  await open(link.replace(server.site, ""));
  await expect(lab.readout("profit")).toHaveCount(0);
  await lab.button("Show the answer").click();
  await expect(page.locator(".words")).toHaveText("It is $4.50.");
  await lab.button("Next").click();
  await expect(page.locator(`[data-lab=${scenes[1].slice(2)}] .words`)).toHaveText("Question 1");

  await lab.button("My lesson").click();
  const choose = (buffer) => page.getByLabel("Open a file").setInputFiles({ name: "lesson.md", mimeType: "text/markdown", buffer });
  await choose(file);
  await expect(page.locator(".steps li")).toHaveCount(2);
  await choose(Buffer.from(LESSON, "utf16le"));
  await expect(lab.alerts()).toContainText("not UTF-8");
  await choose(Buffer.from(LESSON));
  await lab.button("Add to it").click();
  await expect(page.locator(".steps li")).toHaveCount(5);
});

test("nothing in a lesson from a link runs or loads", async ({ page, open }) => {
  const markup = `<img src=x onerror="window.ran=1"><script>window.ran=1</script>`;
  const body = `${markup} [link](javascript:window.ran=1) ![picture](https://example.org/a.png) $\\text{${markup}}$`;
  const lab = await open(linkTo(`# ${markup}\n## ${markup}\n- scene: #/thresholds/game\n- guess: ${markup}\n- right if: always\n\n${body}`, 1));
  await expect(page.locator("h1")).toHaveText(markup);
  await expect(page.locator(".lesson").locator("img, script, a")).toHaveCount(0);
  await lab.button("Export").click();
  await lab.button("Worksheet").click();
  await page.getByLabel("With answers").check();
  await expect(page.frameLocator("iframe").locator(".answer")).toHaveText(markup);
  await expect(page.frameLocator("iframe").locator("img, script, a")).toHaveCount(0);
  expect(await Promise.all(page.frames().map((frame) => frame.evaluate(() => window.ran)))).toEqual([undefined, undefined]);
});
