// Showing what a fix would do.

import { counted, element } from "./dom.js";

const CHANGES_AT_ONCE = 3;

export function changesShown(changes) {
  const lines = changes.map(({ before, old, new: added, after }) =>
    element("p.quoted", { dir: "auto" }, before, element("del", {}, old), added && element("ins", {}, added), after));
  const rest = lines.splice(CHANGES_AT_ONCE);
  const more = element("summary", {}, counted(rest.length, "more place"));
  return [...lines, rest.length > 0 && element("details", {}, more, rest)];
}

export function fixShown({ message, safe, changes }) {
  const caution = !safe && element("span.quiet", {}, " · read it first");
  return [element("p.label", {}, message, caution), ...changesShown(changes)];
}
