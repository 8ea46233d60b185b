// The row of works that this browser keeps, the newest first.

import { button, byId, element, fill } from "../view/dom.js";

export function showShelf(works, current, { open, remove }) {
  const kept = works.filter((work) => !work.isBlank).sort((one, other) => other.record.made - one.record.made);
  fill(byId("shelf"), kept.map((work) => {
    const opener = Object.assign(button("", work.title, () => open(work)), { ariaCurrent: work === current });
    const remover = Object.assign(button("", "×", () => remove(work)), { ariaLabel: `Forget ${work.title}` });
    return element("span", { title: work.title }, opener, remover);
  }));
}
