// Ranges of a document's text, in the HTML of its pieces. Their offsets count code points.

const RUN = /data-start="(\d+)">(.*?)<\/(?:p|h3|td|samp)>/gs;
const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', "#x27": "'" };

export const lengthOf = (text) => (/[\ud800-\udbff]/.test(text) ? [...text].length : text.length);

export const overlap = (one, other) =>
  one.document === other.document && one.start < other.end && other.start < one.end;

/** The plain text of each paragraph or cell of a piece, without making its elements. */
export function runsOf(piece) {
  return Array.from(piece.html.matchAll(RUN), ([, start, html]) => ({
    start: Number(start),
    text: html.replace(/<[^>]*>/g, "").replace(/&([^;]+);/g, (_, name) => ENTITIES[name]),
  }));
}

/** Where an element of a piece starts and ends. */
export function extentOf(inner) {
  const run = inner.closest("[data-start]");
  return ["setEndBefore", "setEndAfter"].map((setEnd) => {
    const range = new Range();
    range.setStart(run, 0);
    range[setEnd](inner);
    const copy = range.cloneContents();
    for (const added of copy.querySelectorAll("ins")) added.remove();
    return Number(run.dataset.start) + lengthOf(copy.textContent);
  });
}

/** Put each range's text in what its `wrap` returns, and what its `after` returns behind it. */
export function overlay(drawn, ranges) {
  for (const run of ranges.length ? drawn.querySelectorAll("[data-start]") : []) {
    let start = Number(run.dataset.start);
    for (const node of textNodes(run)) {
      const end = start + lengthOf(node.data);
      const here = ranges.filter((range) => range.start < end && start < range.end);
      if (here.length) node.replaceWith(...wrapped([...node.data], start, here));
      start = end;
    }
  }
}

function textNodes(parent) {
  const walker = document.createTreeWalker(parent, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  return nodes;
}

function* wrapped(characters, first, ranges) {
  const last = first + characters.length;
  const edges = ranges.flatMap(({ start, end }) => [start, end]).filter((at) => first < at && at < last);
  let start = first;
  for (const end of [...new Set([...edges, last])].sort((a, b) => a - b)) {
    const covering = ranges.filter((range) => range.start <= start && end <= range.end);
    const text = characters.slice(start - first, end - first).join("");
    yield covering.reduce((inner, range) => range.wrap(inner), text);
    yield* covering.filter((range) => range.after && range.end === end).map((range) => range.after());
    start = end;
  }
}
