// Showing what a fix would do.

import { counted, element } from "./dom.js";

const CHANGES_AT_ONCE = 3;

/** The words that a change adds, and the tag for the old ones, which stay if it only adds. */
export function partsOf({ old, new: words }) {
  return words.startsWith(old) ? ["span", words.slice(old.length)] : ["del", words];
}

function changeShown(change) {
  const [tag, added] = partsOf(change);
  const words = [change.before, element(tag, {}, change.old), added && element("ins", {}, added), change.after];
  return element("p.quoted", { dir: "auto" }, words);
}

export function changesShown(changes) {
  const lines = changes.map(changeShown);
  const rest = lines.splice(CHANGES_AT_ONCE);
  const more = element("summary", {}, counted(rest.length, "more place"));
  return [...lines, rest.length > 0 && element("details", {}, more, rest)];
}

export function fixShown({ message, safe, changes }) {
  const caution = !safe && element("span.quiet", {}, " · read it first");
  return [element("p.label", {}, message, caution), ...changesShown(changes)];
}
