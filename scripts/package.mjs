// Finishes dist/ after Trunk: the single file, the npm manifest, and reveal.js for the example deck.
import { copyFileSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";

const text = (/** @type {string} */ path) => readFileSync(path, "utf8");
const zipped = (/** @type {string} */ path) => gzipSync(readFileSync(`dist/${path}`), { level: 9 });
const inFolder = (/** @type {string} */ folder) => readdirSync(`dist/${folder}`).map((name) => `${folder}/${name}`);

function singleFile() {
  const pack = (/** @type {string} */ path) => {
    const bytes = path.endsWith(".js") ? readFileSync(`dist/${path}`) : zipped(path);
    return `<script type="text/plain" data-path="${path}">${bytes.toString("base64")}</script>`;
  };
  const files = ["page.js", "page_bg.wasm", "rest.wasm", "worker.js", "worker_bg.wasm", ...inFolder("lessons"), ...inFolder("data")];
  const start = ["host", "load", "inlined"].map((name) => text(`www/js/${name}.js`).replace(/^import .*$/gm, "")).join("");
  const head = [...files.map(pack), `<script type="module">${start}</script>`].join("\n");
  return text("dist/index.html").replace(/<!-- The single file[^]*End of the start. -->/, () => head);
}

function manifest() {
  const crate = (/** @type {string} */ key) => text("Cargo.toml").match(new RegExp(`^${key} = "(.*)"`, "m"))?.[1];
  return {
    ...Object.fromEntries(["name", "version", "description", "license"].map((key) => [key, crate(key)])),
    type: "module",
    main: "goodhart.js",
    types: "goodhart.d.ts",
  };
}

writeFileSync("dist/goodhart.html", singleFile());
writeFileSync("dist/package.json", `${JSON.stringify(manifest(), null, 2)}\n`);
for (const name of ["README.md", "LICENSE-MIT", "LICENSE-APACHE"]) copyFileSync(name, `dist/${name}`);
mkdirSync("dist/examples/reveal", { recursive: true });
for (const path of ["dist/reveal.js", "dist/reveal.css", "LICENSE"]) {
  copyFileSync(`node_modules/reveal.js/${path}`, `dist/examples/reveal/${basename(path)}`);
}
