// Single keys, which work wherever nothing is being typed.

import { byId, element, fill } from "./dom.js";

const TYPED_IN = "input:not([type=checkbox]), textarea, select";

const press = (selector) => () => document.querySelector(selector)?.click();
const inOpenRow = (name) => press(`#panel > section:not([hidden]) .open .${name}`);

export function listenToKeys(canDecide) {
  const keys = {
    n: ["next", press("#next")],
    p: ["previous", press("#previous")],
    ...(canDecide && {
      a: ["accept", inOpenRow("accept")],
      i: ["ignore", inOpenRow("ignore")],
      u: ["undo", inOpenRow("undo")],
    }),
    "/": ["", () => byId("search").focus()],
  };
  const hint = ([key, [name]]) => name && element("span", {}, element("kbd", {}, key), ` ${name}`);
  fill(byId("keys"), Object.entries(keys).map(hint));
  addEventListener("keydown", (event) => {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    if (byId("view").hidden || ctrlKey || metaKey || altKey) return;
    if (key === "Escape") {
      const row = target.matches(TYPED_IN) && target.closest(".open");
      if (row) row.firstChild.focus();
      else if (byId("close").offsetParent) byId("close").click();
    } else if (Object.hasOwn(keys, key.toLowerCase()) && !target.matches(TYPED_IN)) {
      event.preventDefault();
      keys[key.toLowerCase()][1]();
    }
  });
}
