// Shows a short form's meaning under the pointer, and lights up the rest of its sense.

import { byId } from "./dom.js";

const ORIGINS = { work: "another page", glossary: "your glossary", inventory: "your inventory" };
const WORTH_A_HINT = 0.3;
const MARGIN = 8;

/** The guess that is likely enough to offer unasked, if any is. */
export function likelyMeaning({ guesses: [best] }) {
  return best && (best.confidence ?? 1) >= WORTH_A_HINT ? best.long_form : "";
}

export function meaningOf(term, decision) {
  if (term.long_form) return term.long_form + (term.origin in ORIGINS ? ` (from ${ORIGINS[term.origin]})` : "");
  if (decision?.long_form) return decision.long_form;
  return likelyMeaning(term) ? `Not defined; perhaps ${likelyMeaning(term)}` : "Not defined";
}

/** `describe(number)` gives the words for a term. */
export function explainMarks(describe) {
  const [text, tip] = [byId("text"), byId("tip")];

  function hide() {
    tip.hidden = true;
    for (const mark of text.querySelectorAll(".lit")) mark.classList.remove("lit");
  }

  function point({ target }) {
    hide();
    const mark = target.closest("[data-term]");
    if (!mark) return;
    for (const other of text.querySelectorAll(`[data-term="${mark.dataset.term}"]`)) other.classList.add("lit");
    if (!mark.matches("abbr")) return;
    tip.textContent = describe(Number(mark.dataset.term));
    tip.hidden = false;
    const box = mark.getBoundingClientRect();
    const centred = box.left + (box.width - tip.offsetWidth) / 2;
    const rightmost = document.documentElement.clientWidth - tip.offsetWidth - MARGIN;
    const above = box.top - tip.offsetHeight - MARGIN;
    tip.style.left = `${Math.max(MARGIN, Math.min(centred, rightmost))}px`;
    tip.style.top = `${above > 0 ? above : box.bottom + MARGIN}px`;
  }

  text.addEventListener("mouseover", point);
  text.addEventListener("mouseleave", hide);
  addEventListener("scroll", () => tip.hidden || hide(), { passive: true });
  addEventListener("keydown", hide);
  return hide;
}
