// The start of the single file. scripts/package.mjs joins it to the modules that it imports.
import { startSite } from "./load.js";

/** @param {string} path Each file is in the page as base64: a module as it is, anything else gzipped. */
function packed(path) {
  const text = document.head.querySelector(`script[data-path="${CSS.escape(path)}"]`)?.textContent;
  if (!text) throw new Error(`${path} is not in this file.`);
  return text;
}

/** @type {import("./host.js").Source} */
const inlined = {
  page: location.href.split("#")[0],
  script: (path) => `data:text/javascript;base64,${packed(path)}`,
  async bytes(path) {
    const zipped = await (await fetch(`data:;base64,${packed(path)}`)).blob();
    return new Response(zipped.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  },
};

startSite(inlined, () => true);
