// Starting the page's module, which scripts/split has cut in two.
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
  /** @type {Record<string, any> | undefined} A development build is not split, and needs nothing more. */
  let rest = exports.imports ? undefined : {};
  const join = (/** @type {WebAssembly.Module} */ module) => (rest ??= new WebAssembly.Instance(module, { first }).exports);
  const waitFor = (/** @type {string} */ name) => {
    try {
      return join(new WebAssembly.Module(fetchAndWait(source.script(`rest.wasm?for=${name}`))));
    } catch (error) {
      explain(document.body, new Error("rest.wasm could not be loaded. Check the connection and reload the page."));
      throw error;
    }
  };
  const standIn = (/** @type {string} */ name) => (/** @type {unknown[]} */ ...values) => (rest ?? waitFor(name))[name](...values);
  if (!rest) exports.imports.rest = new Proxy({}, { get: (_, name) => standIn(String(name)) });
  /** @type {WebAssembly.ModuleImports} */
  const first = await exports.default({ module_or_path: module });

  /** @type {Promise<unknown> | undefined} */
  let completing;
  const complete = async () => {
    if (rest) return;
    completing ??= source.bytes("rest.wasm").then(compile).then(join);
    await completing.finally(() => (completing = undefined));
  };
  return { exports, complete, isWhole: () => Boolean(rest) };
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
