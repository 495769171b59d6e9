/** What a lab shows, once its result is whole. */
export interface GoodhartChange {
  lab: string;
  view: string;
  /** The link's `key=value&...`, holding only what differs from the defaults. */
  scenario: string;
  /** Each readout by name, unrounded, in the unit on screen; `null` where it is undefined. */
  readouts: Record<string, number | null>;
}

/** `<goodhart-lab>`, with the attributes `lab`, `view` and `scenario`. */
export declare class GoodhartLab extends HTMLElement {}

declare global {
  interface HTMLElementTagNameMap {
    "goodhart-lab": GoodhartLab;
  }
  interface GlobalEventHandlersEventMap {
    "goodhart-change": CustomEvent<GoodhartChange>;
  }
}
