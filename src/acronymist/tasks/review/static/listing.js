// A list in the panel. One row at a time is open, and a long list comes a hundred rows at a time.

import { button, element, fill, number } from "./dom.js";

const ROWS = 100;

export class Listing {
  items = [];
  current = null;
  #section;
  #rows = new Map();
  #first = 0;
  #ifEmpty = "";
  #parts;
  // A row grows as its meanings and their preview arrive.
  #growth = new ResizeObserver(([{ target }]) => this.#keepInView(target));

  /** `parts.head(item)` and `parts.body(item)` give a row's content, and `parts.onOpen(item)` follows a click. */
  constructor(section, parts) {
    this.#section = section;
    this.#parts = parts;
  }

  show(items, ifEmpty) {
    this.items = items;
    this.#ifEmpty = ifEmpty;
    const index = items.findIndex(({ id }) => id === this.current?.id);
    this.current = items[index] ?? null;
    this.#draw(Math.max(index, 0));
  }

  /** The item after or before the open one, round the ends. */
  neighbour(step) {
    const index = this.items.indexOf(this.current);
    return this.items.at(index < 0 ? Math.min(step, 0) : (index + step) % this.items.length);
  }

  /** Open an item's row, and return it. `context` is passed on to its body. */
  open(item, context) {
    const before = this.current;
    this.current = item;
    if (!this.#rows.has(item)) this.#draw(this.items.indexOf(item));
    this.refresh(before);
    const row = this.refresh(item, context);
    row.scrollIntoView({ block: "nearest" });
    this.#growth.disconnect();
    this.#growth.observe(row);
    return row;
  }

  refresh(item, context) {
    const row = this.#rows.get(item);
    if (!row) return null;
    const isOpen = item === this.current;
    const body = isOpen && this.#parts.body?.(item, context);
    row.className = isOpen ? "open" : "";
    // The button itself stays, and with it the focus.
    fill(row.firstChild, this.#parts.head(item));
    row.firstChild.setAttribute(this.#parts.body ? "aria-expanded" : "aria-current", isOpen);
    row.children[1]?.remove();
    if (body) row.append(body);
    return row;
  }

  /** Show as much of a row as fits, moving the list alone and not the page. */
  #keepInView(row) {
    const [own, list] = [row.getBoundingClientRect(), this.#section.getBoundingClientRect()];
    this.#section.scrollTop += Math.max(0, Math.min(own.bottom - list.bottom, own.top - list.top));
  }

  #draw(index) {
    this.#first = index - (index % ROWS);
    const some = this.items.slice(this.#first, this.#first + ROWS);
    const rowOf = (item) => element("li", {}, button(".head", "", () => this.#parts.onOpen(item)));
    this.#rows = new Map(some.map((item) => [item, rowOf(item)]));
    for (const item of some) this.refresh(item);
    const later = this.items.length - this.#first - some.length;
    fill(
      this.#section,
      this.#first > 0 && this.#turner(`${number(this.#first)} earlier`, -ROWS),
      some.length ? element("ul", {}, [...this.#rows.values()]) : element("p.empty", {}, this.#ifEmpty),
      later > 0 && this.#turner(`${number(later)} more`, ROWS),
    );
  }

  #turner(label, step) {
    return button(".more", label, () => {
      this.#draw(this.#first + step);
      [...this.#rows.values()].at(step > 0 ? 0 : -1).firstChild.focus();
    });
  }
}
