// The likely meanings of an undefined short form, and the form in which the writer chooses one.

import { button, element, fill } from "./dom.js";
import { changesShown } from "./fixes.js";
import { likelyMeaning } from "./tooltip.js";

const NOWHERE_TO_WRITE = "It cannot be written into the text here, so it goes into the glossary only.";

function guessShown({ long_form, confidence }) {
  const percent = confidence < 0.005 ? "<1%" : `${Math.min(Math.round(100 * confidence), 99)}%`;
  return [element("span", {}, long_form), element("small", {}, confidence === null ? "in your text" : percent)];
}

export function meaningsShown({ guesses }) {
  if (!guesses.length) return element("p.quiet", {}, "No meaning is known.");
  const rows = guesses.map((each) => element("li", {}, guessShown(each)));
  return element("ol.guesses", { ariaLabel: "Likely meanings" }, rows);
}

/**
 * With a `context`, the meanings are ranked for those words.
 * `accept(decision)` is called once its changes have been shown, and `actions` go beneath.
 */
export function meaningChooser(term, context, helper, accept, actions) {
  const choices = element("div.guesses", { role: "group", ariaLabel: "Likely meanings" });
  const input = element("input", { required: true, pattern: ".*\\S.*", maxLength: 500, autocomplete: "off" });
  const preview = element("div", { ariaLive: "polite" });
  let latest;

  function choose(long_form) {
    for (const each of choices.children) each.ariaPressed = each.value === long_form;
    const own = (latest = long_form.trim() && helper.define(term, long_form));
    if (!own) return fill(preview);
    own.then(
      (changes) => (changes.length ? changesShown(changes) : element("p.quiet", {}, NOWHERE_TO_WRITE)),
      (error) => element("p.trouble", {}, error.message),
    ).then((shown) => own === latest && fill(preview, shown));
  }

  function offer(guesses) {
    fill(choices, guesses.map((guess) => {
      const choice = button("", guessShown(guess), () => choose((input.value = guess.long_form)));
      return Object.assign(choice, { value: guess.long_form });
    }));
    choose((input.value ||= likelyMeaning({ guesses })));
  }

  async function onsubmit(event) {
    event.preventDefault();
    const long_form = input.value.trim();
    const changes = await helper.define(term, long_form).catch(() => null);
    if (changes) accept({ verdict: "accepted", long_form, changes });
  }

  input.addEventListener("input", () => choose(input.value));
  if (context) helper.guess(term, context).then(offer, () => offer(term.guesses));
  else offer(term.guesses);
  const label = element("label.label", {}, `${term.short} stands for`, input);
  return element("form", { onsubmit }, choices, label, preview, actions);
}
