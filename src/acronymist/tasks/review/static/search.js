// The search box: the places in the text that have its words, drawn or not.

import { byId, number } from "./dom.js";
import { lengthOf, runsOf } from "./ranges.js";

const MOST_HITS = 5_000;

export class Search {
  hits = [];
  #pattern = null;
  #index = -1;
  #reading;

  /** `onChange()` follows new words, and `onHit(place)` a step to the next hit. */
  constructor(reading, onChange, onHit) {
    this.#reading = reading;
    let waiting;
    const look = () => {
      clearTimeout(waiting);
      waiting = null;
      this.renew();
      onChange();
    };
    byId("search").addEventListener("input", () => {
      clearTimeout(waiting);
      waiting = setTimeout(look, 150);
    });
    byId("search").addEventListener("keydown", ({ key, shiftKey }) => {
      if (key !== "Enter") return;
      if (waiting) look();
      if (this.hits.length) onHit(this.#step(shiftKey ? -1 : 1));
    });
  }

  get isActive() {
    return this.#pattern !== null;
  }

  matches(...texts) {
    return !this.#pattern || texts.some((text) => text?.search(this.#pattern) >= 0);
  }

  clear() {
    byId("search").value = "";
    this.renew();
  }

  renew() {
    const words = byId("search").value.trim().replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
    this.#pattern = words ? new RegExp(words.replace(/\s+/g, "\\s+"), "giu") : null;
    this.hits = [];
    this.#index = -1;
    for (const piece of this.#pattern ? this.#reading.pieces : []) {
      if (this.hits.length >= MOST_HITS) break;
      this.hits.push(...this.#hitsIn(piece));
    }
    const isShown = this.#pattern && this.#reading.pieces.length;
    byId("hits").textContent = isShown ? `${this.#total} in the text` : "";
  }

  get #total() {
    return this.hits.length >= MOST_HITS ? `${number(MOST_HITS)}+` : number(this.hits.length);
  }

  *#hitsIn(piece) {
    for (const run of (piece.runs ??= runsOf(piece))) {
      for (const match of run.text.matchAll(this.#pattern)) {
        const start = run.start + lengthOf(run.text.slice(0, match.index));
        yield { document: piece.document, start, end: start + lengthOf(match[0]) };
      }
    }
  }

  #step(by) {
    const count = this.hits.length;
    this.#index = (Math.max(this.#index + by, -1) + count) % count;
    byId("hits").textContent = `${number(this.#index + 1)} of ${this.#total}`;
    return this.hits[this.#index];
  }
}
