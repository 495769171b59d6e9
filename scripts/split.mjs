// Splits the page's module in two, so that the first load stays small however many labs there are:
// page_bg.wasm has the screen and the first view, and rest.wasm everything else.
// A call into rest.wasm fetches it if need be (see www/js/host.js), so the sorting affects only size.
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";

const [FIRST, REST, LIST] = ["dist/page_bg.wasm", "dist/rest.wasm", "dist/rest.txt"];
const run = (/** @type {string[]} */ [program, ...options]) => execFileSync(program, options, { encoding: "utf8", maxBuffer: 1e9 });

const otherLabs = readdirSync("src/model").filter((name) => !["thresholds", "common", "mod.rs"].includes(name));
const LATER = new RegExp(
  [
    `::(labs|model)::(${otherLabs.join("|")})::`,
    "::labs::thresholds::(fairness|impact|subsidy)::",
    "::app::(home|dialogs::(?!dialogs)\\w+|lesson::(glide|prepared|step))::",
    "::scenario::lesson::(format|condition)::",
  ].join("|"),
);
// The compiler merges identical functions under one of their names. Small ones are often identical,
// and so are instances of other crates' generics, unless one of our closures was inlined there.
const smallest = (/** @type {string} */ name) => (/^<?goodhart/.test(name) ? 40 : 400);

/** @type {Map<string, string[]>} */
const callers = new Map();
for (const [, caller, callee] of run(["wasm-opt", FIRST, "--print-call-graph", "--quiet"]).matchAll(/^ +"(\S+)" -> "(\S+)"/gm)) {
  if (caller !== callee) callers.set(callee, [...(callers.get(callee) ?? []), caller]);
}
const sizes = [...run(["wasm-opt", FIRST, "--nm", "--quiet"]).matchAll(/^ +(\S+) : (\d+)$/gm)];
const rest = new Set(sizes.filter(([, name, size]) => LATER.test(name) && Number(size) >= smallest(name)).map(([, name]) => name));
// Whatever only they call goes with them.
for (let before = 0; before < rest.size; ) {
  before = rest.size;
  for (const [, name] of sizes) if (callers.get(name)?.every((caller) => rest.has(caller))) rest.add(name);
}

writeFileSync(LIST, [...rest].join("\n"));
run(["wasm-split", FIRST, `--split-funcs=@${LIST}`, "--placeholdermap", "-o1", FIRST, "-o2", REST]);
rmSync(LIST);
// A request for rest.wasm?slot=N means that the function on line N of this map was called before its time.
cpSync(`${FIRST}.placeholders`, "target/rest-slots.txt");
rmSync(`${FIRST}.placeholders`);
for (const module of [FIRST, REST]) run(["wasm-opt", module, "-Os", "--low-memory-unused", "--strip-debug", "--strip-producers", "-o", module]);

// wasm-bindgen's glue has no way to pass further imports.
const glue = readFileSync("dist/page.js", "utf8");
const opened = glue.replace('"./page_bg.js": import0,', "$& ...imports,");
if (opened === glue) throw new Error("page.js no longer lists its imports as expected.");
writeFileSync("dist/page.js", `export const imports = {};\n${opened}`);
