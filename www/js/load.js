// Starting the page's module, which scripts/split.mjs has cut in two.
import { Host } from "./host.js";

/** @typedef {import("./host.js").Source} Source */

/**
 * Compiles a module, or fails with the reason in words.
 * @param {ArrayBuffer} bytes
 */
function compile(bytes) {
  return WebAssembly.compile(bytes).catch((error) => {
    throw new Error(
      "WebAssembly could not start. Goodhart needs a browser from 2023 or later, and a page whose " +
        `content security policy allows 'wasm-unsafe-eval'. The browser says: ${error.message}`,
    );
  });
}

/**
 * The last resort, when a running function needs the second half at once.
 * @param {string} url
 */
function fetchAndWait(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  return Uint8Array.from(request.responseText, (letter) => letter.charCodeAt(0));
}

/**
 * Starts the first half. `complete` adds the second, which must otherwise be waited for at its first call.
 * @param {Source} source
 */
export async function load(source) {
  if (typeof WebAssembly === "undefined") {
    throw new Error("Goodhart needs WebAssembly, which this browser lacks or has switched off.");
  }
  const [exports, module] = await Promise.all([import(source.script("page.js")), source.bytes("page_bg.wasm").then(compile)]);
  // A development build is not split.
  let whole = !exports.imports;
  const join = (/** @type {WebAssembly.Module} */ rest) => {
    if (!whole) new WebAssembly.Instance(rest, { primary });
    whole = true;
  };
  // Each stand-in is named for its slot in the last table, which the second half overwrites.
  const standIn = (/** @type {string} */ slot) => (/** @type {unknown[]} */ ...values) => {
    try {
      join(new WebAssembly.Module(fetchAndWait(source.script(`rest.wasm?slot=${slot}`))));
    } catch (error) {
      explain(document.body, new Error("rest.wasm could not be loaded. Check the connection and reload the page."));
      throw error;
    }
    const tables = Object.values(primary).filter((exported) => exported instanceof WebAssembly.Table);
    return tables.at(-1)?.get(Number(slot))(...values);
  };
  if (!whole) exports.imports.placeholder = new Proxy({}, { get: (_, slot) => standIn(String(slot)) });
  /** @type {WebAssembly.ModuleImports} */
  const primary = await exports.default({ module_or_path: module });

  /** @type {Promise<void> | undefined} */
  let completing;
  const complete = async () => {
    if (whole) return;
    completing ??= source.bytes("rest.wasm").then(compile).then(join);
    await completing.finally(() => (completing = undefined));
  };
  return { exports, complete, isWhole: () => whole };
}

/**
 * Shows why Goodhart is not there.
 * @param {Element} parent
 * @param {Error} error
 */
export function explain(parent, error) {
  parent.replaceChildren(Object.assign(document.createElement("p"), { role: "alert", textContent: error.message }));
}

/**
 * Fills the page with the site.
 * @param {Source} source
 * @param {() => boolean} needsBothHalves
 */
export async function startSite(source, needsBothHalves) {
  const fail = (/** @type {any} */ error) => explain(document.body, error);
  try {
    const { exports, complete, isWhole } = await load(source);
    if (needsBothHalves()) await complete();
    // Reaching for the bar or the keyboard is the cue that the second half will be wanted.
    const prefetch = () => complete().catch(() => {});
    addEventListener("keydown", prefetch);
    addEventListener("pointerover", ({ target }) => target instanceof Element && target.closest(".bar, .tools") && prefetch());
    addEventListener("hashchange", (event) => {
      if (isWhole() || !needsBothHalves()) return;
      event.stopImmediatePropagation();
      document.querySelector(".body")?.setAttribute("aria-busy", "true");
      complete().then(() => {
        document.querySelector(".body")?.removeAttribute("aria-busy");
        dispatchEvent(new HashChangeEvent("hashchange"));
      }, fail);
    });
    document.body.replaceChildren();
    exports.mountSite(document.body, new Host(source));
  } catch (error) {
    fail(error);
  }
}
