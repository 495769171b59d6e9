// <goodhart-lab> on somebody else's page, from another origin.
import { Lab, expect, test } from "./fixtures.js";

const HOSTILE = `<style>
  * { color: red !important; font: italic 40px/3 cursive !important; letter-spacing: 5px !important; text-transform: uppercase; direction: rtl }
  html { font-size: 5px !important }
  div, canvas, input, button { display: none !important }
  goodhart-lab { --ink: pink; --paper: black }
</style>`;
const script = (server) => `<script type="module" src="${server.origin}/cors/goodhart.js"></script>`;
const labs = (page) => [0, 1].map((index) => new Lab(page, page.locator("goodhart-lab").nth(index)));

test("two elements ignore each other and the host's styles, and leave the host alone", async ({ page, server }) => {
  const elements = `<goodhart-lab lab="thresholds" view="game" style="height: 600px"></goodhart-lab><goodhart-lab lab="thresholds" scenario="t=39"></goodhart-lab>`;
  const [first, second] = labs(page);
  const looks = [];
  for (const styles of ["", HOSTILE]) {
    await page.goto(server.hosting(script(server) + styles + elements));
    await first.ready();
    await expect(first.scope.locator("canvas")).toHaveAccessibleName(/\d/);
    looks.push(await first.scope.screenshot());
  }
  expect(looks[1].equals(looks[0])).toBe(true);

  const host = () => page.evaluate(() => [location.href, history.length, document.title, document.styleSheets.length]);
  const before = await host();
  await first.drag(first.handle("t"), 100);
  await expect(first.readout("profit")).not.toHaveText("$7.01");
  await expect(second.readout("profit")).toHaveText("$3.28");
  await page.waitForTimeout(600);
  expect(await host()).toEqual(before);
});

test("an element follows its attributes and reports each change", async ({ page, server }) => {
  const listener = `<script>heard = []; addEventListener("goodhart-change", (event) => heard.push(event.detail))</script>`;
  await page.goto(server.hosting(`${listener}${script(server)}<goodhart-lab lab="thresholds"></goodhart-lab>`));
  const [lab] = labs(page);
  const last = () => page.evaluate(() => window.heard.at(-1));
  await lab.ready();
  await lab.type("Cut-off", "63");
  await expect.poll(last).toMatchObject({ lab: "thresholds", view: "game", scenario: "t=63", readouts: { profit: expect.closeTo(9.129, 3) } });

  await lab.scope.evaluate((element) => element.setAttribute("scenario", "step=1&hide=profit"));
  await expect(lab.button("Reveal")).toBeVisible();
  expect(Object.keys((await last()).readouts)).not.toContain("profit");
  await lab.scope.evaluate((element) => {
    element.setAttribute("scenario", "");
    element.setAttribute("lab", "nothing");
  });
  await expect(lab.alerts()).toHaveText("There is no lab “nothing”.");
});

test("an element starts only when it is scrolled near", async ({ page, server }) => {
  const requested = [];
  page.on("request", (request) => requested.push(request.url()));
  await page.goto(server.hosting(`${script(server)}<p style="height: 4000px"></p><goodhart-lab lab="thresholds"></goodhart-lab>`));
  await page.waitForTimeout(500);
  expect(requested.join()).not.toContain("wasm");
  const [lab] = labs(page);
  await lab.scope.scrollIntoViewIfNeeded();
  await lab.ready();
});

test("200 mounts and removals leave memory, nodes, listeners and workers as they were", async ({ page, server }) => {
  await page.goto(server.hosting(script(server)));
  const browser = await page.context().newCDPSession(page);
  const cycle = async (times) => {
    const wasm = await page.evaluate(async ([times, glue]) => {
      for (let time = 0; time < times; time++) {
        const lab = document.createElement("goodhart-lab");
        // Every tenth one has a lesson, and so a worker.
        lab.setAttribute("scenario", time % 10 ? `t=${time % 100}` : "step=1");
        document.body.append(lab);
        await new Promise((shown) => lab.addEventListener("goodhart-change", shown));
        while (lab.shadowRoot.querySelector("[aria-busy=true]")) await new Promise(requestAnimationFrame);
        lab.remove();
      }
      return (await (await import(glue)).default()).memory.buffer.byteLength;
    }, [times, `${server.origin}/cors/page.js`]);
    await page.waitForTimeout(1500);
    for (let pass = 0; pass < 3; pass++) await browser.send("HeapProfiler.collectGarbage");
    return { wasm, ...(await browser.send("Memory.getDOMCounters")), heap: (await browser.send("Runtime.getHeapUsage")).usedSize };
  };
  const before = await cycle(40);
  const after = await cycle(200);
  expect(after).toEqual({ ...before, heap: after.heap });
  expect(after.heap - before.heap).toBeLessThan(500_000);
  expect(page.workers()).toHaveLength(0);
});

test("the example course page listens to its lab and steers it", async ({ page, server }) => {
  await page.goto(`${server.site}examples/course.html`);
  await expect(page.locator("#rate")).toHaveText("23.1%");
  await page.locator("#best").click();
  await expect(page.locator("#rate")).toHaveText("13.0%");
  await page.locator("iframe").scrollIntoViewIfNeeded();
  await expect(new Lab(page, page.frameLocator("iframe")).button("Reveal")).toBeVisible();
});
