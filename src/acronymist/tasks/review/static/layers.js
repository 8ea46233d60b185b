// What is laid over the marked text: hits, findings, accepted changes and the reader's place.

import { element } from "./dom.js";
import { partsOf } from "./fixes.js";
import { overlap, overlay } from "./ranges.js";

/** An element that leads to a finding when it is clicked, if an `id` is given. */
function leading(selector, id, content) {
  const made = element(selector, {}, content);
  if (id) made.dataset.finding = id;
  return made;
}

export function decorate(drawn, piece, { hits, findings, terms, decisions, current }) {
  for (const mark of drawn.querySelectorAll("abbr.unknown")) {
    if (decisions.of(terms[mark.dataset.term].id)?.long_form) mark.className = "known chosen";
  }
  const layer = (places, selector, id) =>
    places
      .filter((place) => place && overlap(place, piece))
      .map((place) => ({ ...place, wrap: (inner) => leading(selector, id, inner) }));
  const changed = (id) =>
    decisions.changesOf(id).flatMap((change) => {
      const [tag, added] = partsOf(change);
      return layer([{ ...change, after: added && (() => leading("ins", id, added)) }], tag, id);
    });
  // The innermost come first.
  overlay(drawn, [
    ...layer(hits, "span.hit"),
    ...findings.flatMap(({ at, id }) => layer([at], "span.fault", id)),
    ...decisions.accepted.flatMap(changed),
    ...layer([current], "span.current"),
  ]);
}
