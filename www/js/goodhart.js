// <goodhart-lab lab="thresholds" view="game" scenario="t=39">
import { Host, served } from "./host.js";
import { explain, load } from "./load.js";

const source = served(new URL("index.html", import.meta.url).href);
/** @type {ReturnType<typeof load> | undefined} */
let loading;
/** @type {(error: unknown) => never} */
const forget = (error) => {
  loading = undefined;
  throw error;
};

export class GoodhartLab extends HTMLElement {
  static observedAttributes = ["lab", "view", "scenario"];

  #shadow = this.attachShadow({ mode: "open" });
  /** @type {IntersectionObserver | undefined} */
  #watcher;
  /** @type {{ lab: { open(link: string): void, free(): void }, host: Host } | undefined} */
  #running;
  #changed = false;

  get #link() {
    const [lab, view, scenario] = GoodhartLab.observedAttributes.map((name) => this.getAttribute(name) ?? "");
    return `#/${lab || "thresholds"}/${view}?${scenario}`;
  }

  connectedCallback() {
    // It holds its place, so that the page does not jump when it starts.
    const style = Object.assign(document.createElement("style"), {
      textContent: ":host { display: block } :host([hidden]) { display: none } :host > div { height: 100% } :host > [aria-busy] { height: 640px; max-height: 100% }",
    });
    const holder = Object.assign(document.createElement("div"), { ariaBusy: "true" });
    this.#shadow.replaceChildren(style, holder);
    this.#watcher = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && this.#start(holder),
      { rootMargin: "400px" },
    );
    this.#watcher.observe(this);
  }

  /** @param {HTMLElement} holder */
  async #start(holder) {
    this.#watcher?.disconnect();
    try {
      const { exports, complete } = await (loading ??= load(source).catch(forget));
      await complete();
      if (!holder.isConnected) return;
      const host = new Host(source);
      // A listener may remove the element, which must not happen in the middle of an update.
      const tell = (/** @type {unknown} */ detail) =>
        queueMicrotask(() => this.dispatchEvent(new CustomEvent("goodhart-change", { detail, bubbles: true, composed: true })));
      this.#running = { lab: new exports.Embedded(holder, host, this.#link, tell), host };
    } catch (error) {
      explain(holder, /** @type {Error} */ (error));
    }
    holder.ariaBusy = null;
  }

  // Attributes that are set together are followed together.
  async attributeChangedCallback() {
    this.#changed = true;
    await undefined;
    if (this.#changed) this.#running?.lab.open(this.#link);
    this.#changed = false;
  }

  disconnectedCallback() {
    this.#watcher?.disconnect();
    this.#running?.lab.free();
    this.#running?.host.stop();
    this.#running = undefined;
    this.#shadow.replaceChildren();
  }
}

if (!customElements.get("goodhart-lab")) customElements.define("goodhart-lab", GoodhartLab);
