// The benchmark's command line. Start it with scripts/bench, which provides CHROMIUM and PYTHON.
import { chromium } from "@playwright/test";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { timeDrags } from "./drags.mjs";
import { ROOT, run } from "./support.mjs";
import { buildWorkloads, timeWorkloads } from "./workloads.mjs";

const USAGE = `Usage: scripts/bench [workloads] [drags] [NAME...] [OPTION...]

  workloads      the models against NumPy
  drags          a drag step in each view, against a plain page; with neither word, both
  NAME           only the rows whose name contains one of these, such as thresholds/game
  --json         only the workloads, as one line of JSON each
  --native       also run the workloads natively, and require the same digits
  --seed N       draw the workloads' inputs from another seed than 0
  --dist FOLDER  drag in the site already built there, instead of building dist/`;

/** @returns {never} */
function refuse(/** @type {string} */ reason) {
  console.error(`${reason}\n\n${USAGE}`);
  process.exit(2);
}

function commandLine() {
  try {
    return parseArgs({
      allowPositionals: true,
      options: {
        json: { type: "boolean" },
        native: { type: "boolean" },
        seed: { type: "string" },
        dist: { type: "string" },
        help: { type: "boolean" },
      },
    });
  } catch (error) {
    refuse(/** @type {Error} */ (error).message);
  }
}

const { values, positionals } = commandLine();
if (values.help) {
  console.log(USAGE);
  process.exit();
}
const names = positionals.filter((word) => word !== "workloads" && word !== "drags");
const asked = (/** @type {string} */ part) => positionals.includes(part) || names.length === positionals.length;
const [workloads, drags] = [asked("workloads"), asked("drags") && !values.json];
const options = { ...values, names, seed: values.seed ?? "0" };
const dist = resolve(values.dist ?? join(ROOT, "dist"));
if (!workloads && !drags) refuse("Only the workloads can be printed as JSON.");
if (!/^\d+$/.test(options.seed)) refuse("The seed must be a whole number.");
if (values.dist && !existsSync(join(dist, "index.html"))) refuse(`There is no built site in ${dist}.`);

if (workloads) buildWorkloads(options);
if (drags && !values.dist) run("scripts/build");
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
let rows = 0;
try {
  if (workloads) rows += await timeWorkloads(browser, options);
  if (drags) rows += await timeDrags(browser, dist, (name) => names.length === 0 || names.some((part) => name.includes(part)));
} finally {
  await browser.close();
}
if (rows === 0) refuse(`Nothing is named ${names.join(" or ")}.`);
