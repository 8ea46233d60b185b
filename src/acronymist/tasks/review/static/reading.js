// The marked text. It comes in pages, and of a long page only what is near the view is drawn.

import { button, byId, counted, element, fill, number } from "./dom.js";
import { extentOf, runsOf } from "./ranges.js";

const DOCUMENTS_ON_A_PAGE = 50;
// A browser has a limit to how high a page can be.
const CHARACTERS_ON_A_PAGE = 1_500_000;
// So that the browser's own search works, as far as that costs nothing.
const CHARACTERS_ALWAYS_DRAWN = 40_000;
const PIXELS_FOR_A_CHARACTER = 300;
const CONTEXT = 600;
const LEAST_CONTEXT = 40;

const sizeOf = (pieces) => pieces.reduce((sum, { start, end }) => sum + end - start, 0);

export class Reading {
  pieces = [];
  #documents = [];
  #pages = [];
  #page = 0;
  #slots = new Map();
  #decorate;
  #observer = new IntersectionObserver((entries) => this.#follow(entries), { rootMargin: "150% 0px" });

  /** `decorate(element, piece)` is called whenever a piece has been drawn. */
  constructor(decorate) {
    this.#decorate = decorate;
    addEventListener("beforeprint", () => this.#slots.forEach((_, piece) => this.#draw(piece)));
  }

  show(documents) {
    this.#documents = documents;
    this.pieces = documents.flatMap(({ pieces }, document) => pieces.map((piece) => ({ ...piece, document })));
    this.#pages = paged(this.pieces);
    byId("reading").hidden = !documents.length;
    this.#turnTo(0);
  }

  redraw() {
    for (const [piece, slot] of this.#slots) if (slot.firstChild) this.#draw(piece);
  }

  /** Bring a place into view, turning the page if need be. */
  reveal({ document, start }) {
    const own = this.pieces.filter((each) => each.document === document);
    const piece = own.findLast((each) => each.start <= start) ?? own[0];
    if (!piece) return;
    if (!this.#slots.has(piece)) this.#turnTo(this.#pages.findIndex((page) => page.includes(piece)));
    // Drawn later, its neighbours would push it about.
    const index = this.pieces.indexOf(piece);
    for (const near of this.pieces.slice(Math.max(index - 2, 0), index + 3)) this.#draw(near);
    const slot = this.#slots.get(piece);
    const runs = [...slot.querySelectorAll("[data-start]")];
    const target = slot.querySelector(".current") ?? runs.findLast((run) => run.dataset.start <= start);
    (target ?? slot).scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** The place of a short form's mark, and the words around it, if they are enough to go by. */
  useAt(mark) {
    const { piece } = mark.closest(".piece");
    const [start, end] = extentOf(mark);
    const run = runsOf(piece).findLast((each) => each.start <= start);
    const around = run.text.slice(Math.max(start - run.start - CONTEXT, 0), end - run.start + CONTEXT);
    return { at: { document: piece.document, start, end }, context: around.length > LEAST_CONTEXT && around };
  }

  #turnTo(page) {
    this.#page = page;
    const pieces = this.#pages[page] ?? [];
    const width = byId("text").clientWidth || innerWidth;
    this.#observer.disconnect();
    this.#slots = new Map(pieces.map((piece) => [piece, this.#slot(piece, width)]));
    fill(byId("text"), pieces.flatMap((piece, index) => [
      piece.document !== pieces[index - 1]?.document && element("h2", {}, this.#documents[piece.document].name),
      this.#slots.get(piece),
    ]));
    if (sizeOf(pieces) > CHARACTERS_ALWAYS_DRAWN) this.#slots.forEach((slot) => this.#observer.observe(slot));
    else pieces.forEach((piece) => this.#draw(piece));
    this.#showPages(pieces);
  }

  #slot(piece, width) {
    const slot = element("div.piece", { piece, lang: this.#documents[piece.document].language, dir: "auto" });
    slot.style.height = `${(sizeOf([piece]) * PIXELS_FOR_A_CHARACTER) / width + 30}px`;
    return slot;
  }

  #follow(entries) {
    for (const { target, isIntersecting, boundingClientRect } of entries) {
      if (isIntersecting) {
        if (!target.firstChild) this.#draw(target.piece);
      } else if (target.firstChild) {
        target.style.height = `${boundingClientRect.height}px`;
        target.replaceChildren();
      }
    }
  }

  #draw(piece) {
    const slot = this.#slots.get(piece);
    if (!slot) return;
    // The server has escaped all that came from the document.
    slot.innerHTML = piece.html;
    slot.style.height = "";
    this.#decorate(slot, piece);
  }

  #showPages(pieces) {
    const total = this.#documents.length;
    const hasPages = this.#pages.length > 1;
    const turner = (label, step) => {
      const made = button("", label, () => this.#turn(step));
      return Object.assign(made, { disabled: !this.#pages[this.#page + step] });
    };
    const [first, last] = [pieces[0], pieces.at(-1)].map((piece) => number((piece?.document ?? 0) + 1));
    const label = total > this.#pages.length
      ? `${first}–${last} of ${counted(total, "document")}`
      : `Page ${this.#page + 1} of ${this.#pages.length}`;
    fill(byId("pages"), hasPages
      ? [turner("Previous page", -1), turner("Next page", 1), element("span", { role: "status" }, label)]
      : total > 1 && counted(total, "document"));
    fill(byId("reading").querySelector("footer"), this.#pages[this.#page + 1] && turner("Read on", 1));
  }

  #turn(step) {
    this.#turnTo(this.#page + step);
    const [previous, next] = byId("pages").children;
    const enabled = (step > 0 ? [next, previous] : [previous, next]).find((each) => !each.disabled);
    enabled.focus({ preventScroll: true });
    byId("view").scrollIntoView();
  }
}

function paged(pieces) {
  const pages = [];
  let size = 0;
  for (const piece of pieces) {
    const page = pages.at(-1);
    if (!page || size > CHARACTERS_ON_A_PAGE || piece.document - page[0].document >= DOCUMENTS_ON_A_PAGE) {
      pages.push([]);
      size = 0;
    }
    pages.at(-1).push(piece);
    size += sizeOf([piece]);
  }
  return pages;
}
