// The start of the single file. scripts/package.mjs puts host.js in place of this import.
import { startSite } from "./host.js";

/** @param {string} path Each file is in the page as base64: a module as it is, anything else gzipped. */
function packed(path) {
  const text = document.head.querySelector(`script[data-path="${CSS.escape(path)}"]`)?.textContent;
  if (!text) throw new Error(`${path} is not in this file.`);
  return text;
}

startSite({
  page: location.href.split("#")[0],
  script: (path) => `data:text/javascript;base64,${packed(path)}`,
  async bytes(path) {
    const zipped = await (await fetch(`data:;base64,${packed(path)}`)).blob();
    return new Response(zipped.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  },
});
