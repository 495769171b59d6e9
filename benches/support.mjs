// What both parts of the benchmark need.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** Runs a program in the repository. What it prints goes to stderr, which keeps stdout for results. */
export function run(/** @type {string} */ program, /** @type {string[]} */ ...words) {
  execFileSync(program, words, { cwd: ROOT, stdio: ["ignore", 2, 2] });
}

/**
 * Serves a folder on this computer for as long as `work` takes.
 * @template T
 * @param {string} folder
 * @param {(address: string) => Promise<T>} work
 */
export async function serving(folder, work) {
  const server = spawn(process.execPath, [join(ROOT, "scripts/static.mjs"), folder, "8300"], { stdio: ["ignore", "pipe", 2] });
  try {
    const [line] = await once(server.stdout ?? server, "data");
    return await work(String(line).replace(/^.*(http\S+)\s*$/, "$1"));
  } finally {
    server.kill();
  }
}

/**
 * A clock for the CPU time of a page's main thread, which other programs do not advance.
 * @param {import("@playwright/test").Page} page
 * @param {"TaskDuration" | "ThreadTime"} metric DevTools' name for the part of it to count
 */
export async function cpuClock(page, metric) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  return {
    async milliseconds() {
      const { metrics } = await devtools.send("Performance.getMetrics");
      return 1000 * (metrics.find(({ name }) => name === metric)?.value ?? NaN);
    },
    stop: () => devtools.detach(),
  };
}

/** Says why a row is missing, and makes the run fail once the other rows are done. */
export function fail(/** @type {string} */ name, /** @type {Error} */ error) {
  console.error(`${name}: ${error.message}`);
  process.exitCode = 1;
}

export const median = (/** @type {number[]} */ values) => [...values].sort((a, b) => a - b)[values.length >> 1];

/** Prints one line of a table: a name, then cells set to the right. */
export function printRow(/** @type {string} */ name, /** @type {string[]} */ ...cells) {
  console.log((name.padEnd(42) + cells.map((cell) => cell.padStart(12)).join("")).trimEnd());
}

export function printHeading(/** @type {string} */ name, /** @type {string[]} */ ...cells) {
  console.log();
  printRow(name, ...cells);
}
