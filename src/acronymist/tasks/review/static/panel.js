// The panel beside the text, which shows one list at a time. On a phone it rises from the bottom.

import { byId, number } from "./dom.js";

const tabButton = (name) => document.querySelector(`[data-tab="${name}"]`);

export class Panel {
  tab = "findings";

  constructor(onChange) {
    for (const each of document.querySelectorAll("[data-tab]")) {
      each.addEventListener("click", () => {
        this.raise(each.dataset.tab);
        onChange();
      });
    }
    byId("done").querySelector("button").addEventListener("click", () => {
      tabButton("downloads").click();
      byId("downloads").querySelector("button").focus();
    });
    byId("close").addEventListener("click", () => {
      this.lower();
      this.focus();
    });
  }

  turnTo(tab) {
    this.tab = tab;
    byId("panel").dataset.showing = tab;
    for (const each of document.querySelectorAll("[data-tab]")) {
      each.ariaPressed = each.dataset.tab === tab;
      byId(each.dataset.tab).hidden = each.dataset.tab !== tab;
    }
  }

  raise(tab) {
    this.turnTo(tab);
    byId("view").classList.add("raised");
  }

  lower() {
    byId("view").classList.remove("raised");
  }

  focus() {
    tabButton(this.tab).focus();
  }

  count(tab, count) {
    tabButton(tab).querySelector("b").textContent = number(count);
  }
}
