// The cost of a drag step in every view, in yardsticks: steps of plain.html.
import { join } from "node:path";
import { ROOT, cpuClock, fail, median, printHeading, printRow, serving } from "./support.mjs";

/** @typedef {import("@playwright/test").Browser} Browser */
/** @typedef {import("@playwright/test").Page} Page */
/** @typedef {{ link: string, target: number }} Scene */

const MOVES = 30;
const DRAGS = 3;
/** A drag covers this part of the slider's track. */
const [FROM, TO] = [0.2, 0.8];
const LIGHT_VIEWS = ["thresholds/game", "improvement/response", "transfer/strategic"];
const CROWDED_VIEWS = ["improvement/response", "transfer/covariate-dag"];
const CROWDS = [
  { people: 100_000, target: 2 },
  { people: 1_000_000, target: 4 },
];

const twoFrames = (/** @type {Page} */ page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

async function settle(/** @type {Page} */ page) {
  await twoFrames(page);
  await page.waitForFunction(() => !document.querySelector("[aria-busy=true]"), null, { timeout: 60_000 });
  const [alert] = await page.locator("[role=alert]").allTextContents();
  if (alert) throw new Error(alert);
}

/**
 * Keeps a page open for as long as `work` takes.
 * @template T
 * @param {Browser} browser
 * @param {string} address
 * @param {(page: Page) => Promise<T>} work
 */
async function visiting(browser, address, work) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  try {
    await page.goto(address);
    await settle(page);
    return await work(page);
  } finally {
    await page.close();
  }
}

/** Every view, as `lab/view`, found by following the site's links. */
async function findViews(/** @type {Browser} */ browser, /** @type {string} */ site) {
  const linked = async (/** @type {string} */ from, /** @type {RegExp} */ pattern) => {
    const links = await visiting(browser, site + from, (page) =>
      page.locator(`a[href^="${from}"]`).evaluateAll((anchors) => anchors.map((anchor) => anchor.getAttribute("href"))),
    );
    return [...new Set(links.flatMap((link) => link?.match(pattern)?.[1] ?? []))];
  };
  const views = [];
  for (const lab of await linked("#/", /^#\/([\w-]+)/)) views.push(...(await linked(`#/${lab}`, /^#\/([\w-]+\/[\w-]+)/)));
  return views;
}

/** @returns {Scene[]} */
function scenesOf(/** @type {string} */ view) {
  const crowds = CROWDED_VIEWS.includes(view) ? CROWDS : [];
  return [
    { link: view, target: LIGHT_VIEWS.includes(view) ? 1.3 : 1.75 },
    ...crowds.map(({ people, target }) => ({ link: `${view}?people=${people}`, target })),
  ];
}

/** Drags the main control once: the main thread's CPU time per move, and how many moves changed the value. */
async function drag(/** @type {Page} */ page) {
  const control = page.locator("input[type=range][data-control]:enabled").filter({ visible: true }).first();
  await control.scrollIntoViewIfNeeded();
  const track = await control.boundingBox();
  if (!track) throw new Error("The main control is not on the screen.");
  const moveTo = (/** @type {number} */ move) =>
    page.mouse.move(track.x + track.width * (FROM + ((TO - FROM) * move) / MOVES), track.y + track.height / 2);
  const clock = await cpuClock(page, "TaskDuration");
  await moveTo(0);
  await page.mouse.down();
  await settle(page);
  const inputs = await control.evaluateHandle((element) => {
    const seen = { count: 0 };
    element.addEventListener("input", () => seen.count++);
    return seen;
  });

  const start = await clock.milliseconds();
  for (let move = 1; move <= MOVES; move++) {
    await moveTo(move);
    await twoFrames(page);
  }
  const milliseconds = ((await clock.milliseconds()) - start) / MOVES;

  const changes = await inputs.evaluate((seen) => seen.count);
  await page.mouse.up();
  await settle(page);
  await clock.stop();
  if (changes === 0) throw new Error("Dragging did not move the main control.");
  return { milliseconds, changes };
}

/** The two pages take turns, so that a change in the machine's load reaches both. */
async function compare(/** @type {Page} */ page, /** @type {Page} */ plain, /** @type {Scene} */ { link, target }) {
  const [ours, theirs] = [[await drag(page)], [await drag(plain)]];
  while (ours.length < DRAGS) {
    ours.push(await drag(page));
    theirs.push(await drag(plain));
  }
  const [step, yardstick] = [ours, theirs].map((drags) => median(drags.map(({ milliseconds }) => milliseconds)));
  const figures = [step, yardstick, step / yardstick, target].map((figure) => figure.toFixed(2));
  printRow(link, `${ours[0].changes}/${MOVES}`, ...figures, step / yardstick > target ? "missed" : "");
}

/**
 * Prints a row for each wanted scene of the site in `dist`, and returns how many there were.
 * @param {Browser} browser
 * @param {string} dist
 * @param {(name: string) => boolean} wanted
 */
export function timeDrags(browser, dist, wanted) {
  return serving(dist, async (site) => {
    const scenes = (await findViews(browser, site)).flatMap(scenesOf).filter(({ link }) => wanted(link));
    if (scenes.length > 0) printHeading("drag step", "changes", "ours ms", "plain ms", "yardsticks", "target");
    await serving(join(ROOT, "benches"), (benches) =>
      visiting(browser, `${benches}plain.html`, async (plain) => {
        for (const scene of scenes) {
          await visiting(browser, `${site}#/${scene.link}`, (page) => compare(page, plain, scene)).catch((error) => fail(scene.link, error));
        }
      }),
    );
    return scenes.length;
  });
}
