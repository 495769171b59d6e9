// Each NumPy baseline, and then the same work on the same inputs by our models in Chromium.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { ROOT, cpuClock, fail, median, printHeading, printRow, run, serving } from "./support.mjs";

/** @typedef {{ names: string[], seed: string, json?: boolean, native?: boolean }} Options */
/** @typedef {{ lab: string, workload: string }} Workload */
/** @typedef {{ milliseconds: number, digest: string }} Timing */

const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
/** Holds the module, and each baseline's inputs and results. */
const FOLDER = join(TARGET, "workloads");
/** Long enough for V8 to replace its quick first compilation. */
const WARM_UP_MILLISECONDS = 300;
/** Short workloads run in batches this long, which dwarf the cost of reading the clock. */
const BATCH_MILLISECONDS = 50;
const BATCHES = 11;
const [LEAST_SPEED, LEAST_MEAN_SPEED] = [2, 4];

/** Takes the steps that Trunk takes for the product's modules. */
export function buildWorkloads(/** @type {Options} */ { native }) {
  const build = ["build", "--release", "--locked", "--example", "workloads"];
  const module = join(FOLDER, "workloads_bg.wasm");
  run("cargo", ...build, "--target", "wasm32-unknown-unknown");
  run("wasm-bindgen", "--target", "web", "--out-dir", FOLDER, join(TARGET, "wasm32-unknown-unknown/release/examples/workloads.wasm"));
  run("wasm-opt", "-O3", "--low-memory-unused", module, "--output", module);
  if (native) run("cargo", ...build);
}

/** Runs a program that prints JSON, one value a line. */
function jsonLines(/** @type {string} */ program, /** @type {string[]} */ words, env = process.env) {
  const lines = execFileSync(program, words, { env, encoding: "utf8", stdio: ["ignore", "pipe", 2] }).split("\n");
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

/** @returns {{ workload: string, median_ms: number }[]} */
function timeBaselines(/** @type {string} */ lab, /** @type {Options} */ { names, seed }) {
  // OpenBLAS gets one thread, and picks the best kernels for this processor by itself.
  const threads = { OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1", MKL_NUM_THREADS: "1", VECLIB_MAXIMUM_THREADS: "1" };
  const env = { ...process.env, ...threads, OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined };
  const words = [join(ROOT, "benches", `${lab}.py`), "--cases", FOLDER, "--seed", seed, ...names];
  return jsonLines(process.env.PYTHON ?? "python3", words, env);
}

/**
 * @param {import("@playwright/test").Page} page
 * @param {Workload} workload
 * @returns {Promise<Timing>}
 */
async function timeInChromium(page, workload) {
  const trial = await page.evaluateHandle(async ({ lab, workload }) => {
    const module = await import(new URL("workloads.js", location.href).href);
    await module.default();
    const response = await fetch(`${lab}.${workload}`);
    return module.prepare(lab, workload, new Uint8Array(await response.arrayBuffer()));
  }, workload);
  const clock = await cpuClock(page, "ThreadTime");
  const time = async (/** @type {number} */ runs) => {
    const start = await clock.milliseconds();
    await trial.evaluate((trial, runs) => trial.run(runs), runs);
    return ((await clock.milliseconds()) - start) / runs;
  };
  const times = [];
  for (let runs = 1, spent = 0; times.length < BATCHES; ) {
    const milliseconds = await time(runs);
    if (spent >= WARM_UP_MILLISECONDS) times.push(milliseconds);
    spent += runs * milliseconds;
    runs = Math.ceil(BATCH_MILLISECONDS / milliseconds);
  }
  return { milliseconds: median(times), digest: await trial.evaluate((trial) => trial.check()) };
}

function timeNatively(/** @type {Workload} */ { lab, workload }, /** @type {string} */ digestInChromium) {
  /** @type {Timing[]} */
  const [timing] = jsonLines(join(TARGET, "release/examples/workloads"), [lab, workload, join(FOLDER, `${lab}.${workload}`)]);
  if (timing.digest !== digestInChromium) throw new Error("the native digits differ from those in Chromium");
  return timing.milliseconds;
}

const verdict = (/** @type {number} */ speed, /** @type {number} */ target) => [speed.toFixed(2), `${target}`, speed < target ? "missed" : ""];

/**
 * Prints a row for each wanted workload, and returns how many there were.
 * @param {import("@playwright/test").Browser} browser
 * @param {Options} options
 */
export function timeWorkloads(browser, options) {
  const labs = readdirSync(join(ROOT, "benches")).flatMap((file) => file.match(/^(?!harness)(\w+)\.py$/)?.[1] ?? []);
  const native = options.native ? ["native ms"] : [];
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(join(FOLDER, "index.html"), '<!doctype html><link rel="icon" href="data:,">');
  return serving(FOLDER, async (address) => {
    const speeds = [];
    let count = 0;
    for (const lab of labs) {
      for (const { workload, median_ms: baseline } of timeBaselines(lab, options)) {
        if (count++ === 0 && !options.json) printHeading("workload", ...native, "ours ms", "NumPy ms", "speed", "target");
        const page = await browser.newPage();
        page.on("console", (message) => console.error(message.text()));
        try {
          await page.goto(address);
          const { milliseconds: ours, digest } = await timeInChromium(page, { lab, workload });
          const times = [...native.map(() => timeNatively({ lab, workload }, digest)), ours, baseline];
          speeds.push(baseline / ours);
          if (options.json) console.log(JSON.stringify({ lab, workload, ours_ms: Number(ours.toFixed(4)), baseline_ms: baseline }));
          else printRow(`${lab}/${workload}`, ...times.map((time) => time.toFixed(3)), ...verdict(baseline / ours, LEAST_SPEED));
        } catch (error) {
          fail(`${lab}/${workload}`, /** @type {Error} */ (error));
        }
        await page.close();
      }
    }
    if (speeds.length > 1 && !options.json) {
      const mean = speeds.reduce((product, speed) => product * speed) ** (1 / speeds.length);
      printRow("geometric mean", ...native.map(() => ""), "", "", ...verdict(mean, LEAST_MEAN_SPEED));
    }
    return count;
  });
}
