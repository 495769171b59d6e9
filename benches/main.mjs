// The benchmark's command line. Start it with scripts/bench, which provides CHROMIUM and PYTHON.
import { chromium } from "@playwright/test";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { timeDrags } from "./drags.mjs";
import { ROOT, run } from "./support.mjs";

const USAGE = `Usage: scripts/bench [drags] [NAME...] [OPTION...]

  drags          a drag step in each view, against a plain page
  NAME           only the rows whose name contains one of these, such as thresholds/game
  --dist FOLDER  measure the site already built there, instead of building dist/`;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { dist: { type: "string" }, help: { type: "boolean" } },
});
if (options.help) {
  console.log(USAGE);
  process.exit();
}
const names = positionals.filter((word) => word !== "drags");
const wanted = (/** @type {string} */ name) => names.length === 0 || names.some((part) => name.includes(part));

if (!options.dist) run("scripts/build");
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
try {
  if ((await timeDrags(browser, resolve(options.dist ?? join(ROOT, "dist")), wanted)) === 0) {
    console.error(`Nothing is named ${names.join(" or ")}.`);
    process.exitCode = 1;
  }
} finally {
  await browser.close();
}
