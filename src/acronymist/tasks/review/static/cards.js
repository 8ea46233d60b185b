// The rows of the three lists: findings, undefined short forms and the glossary.

import { button, counted, element, fill, number } from "./dom.js";
import { changesShown, fixShown } from "./fixes.js";
import { meaningChooser, meaningsShown } from "./meanings.js";
import { likelyMeaning } from "./tooltip.js";

const VERDICTS = { accepted: "Accepted", ignored: "Ignored" };
const NO_FIX = "There is no fix to offer. Accept it to mend it by hand.";

function head(title, facts, decision) {
  const verdict = decision && element(`b.${decision.verdict}`, {}, VERDICTS[decision.verdict]);
  return [
    element(decision ? "span.decided" : "span", {}, title),
    element("small", {}, verdict, facts.filter(Boolean).join(" · ")),
  ];
}

export function findingHead({ message, level, at, count }, decision) {
  return head(message, [level === "note" && "Note", at.label, count > 1 && counted(count, "place")], decision);
}

export function termHead(term, decision) {
  const likely = likelyMeaning(term);
  const meaning = decision?.long_form ?? (likely && element("span.quiet", {}, `perhaps ${likely}`));
  return head([element("b", {}, term.short), " ", meaning], [term.at.label, counted(term.uses, "use")], decision);
}

export function entryHead({ short, long_form, uses }) {
  return [element("b", {}, short), element("span", {}, long_form), element("small", {}, `${number(uses)}×`)];
}

/**
 * The open part of a row, for a `finding`, an undefined `term` or both.
 * Without a `helper` it can only be read. `decide(decision)` takes null for an undoing.
 */
export function cardBody({ finding, term, context }, decisions, helper, decide) {
  const { id } = finding ?? term;
  const decision = decisions.of(id);
  const others = finding?.others.length > 0 && element("p.quiet", {}, `Also: ${placesOf(finding)}`);
  const body = (...parts) => element("div.body", {}, ...parts);
  const actions = (...buttons) => helper && element("div.actions", {}, buttons);
  if (decision) {
    const changes = decision.verdict === "accepted" ? changesShown(decisions.changesOf(id)) : [];
    return body(changes[0] ? changes : excerptOf(finding), actions(button(".undo", "Undo", () => decide(null))));
  }
  if (term && !helper) return body(excerptOf(finding), meaningsShown(term), others);

  const trouble = element("p.trouble", { role: "alert" });
  const ignore = button(".ignore", "Ignore", () => decide({ verdict: "ignored" }));
  function accept(made) {
    const obstacle = decisions.obstacleTo(id, made.changes ?? decisions.changesOf(id));
    if (obstacle) fill(trouble, obstacle);
    else decide(made);
  }
  if (term) {
    const submit = element("button.accept.primary", {}, "Accept");
    return body(meaningChooser(term, context, helper, accept, actions(submit, ignore)), trouble);
  }
  const { fix } = finding;
  const hasContext = fix?.changes.some(({ before, after }) => before || after);
  const proposal = fix ? fixShown(fix) : helper && element("p.quiet", {}, NO_FIX);
  const yes = button(".accept.primary", "Accept", () => accept({ verdict: "accepted" }));
  return body(!hasContext && excerptOf(finding), proposal, !fix && others, actions(yes, ignore), trouble);
}

function excerptOf(finding) {
  const [before, words, after] = finding?.excerpt ?? [];
  return (before || words) && element("p.quoted", { dir: "auto" }, before, words && element("mark", {}, words), after);
}

function placesOf({ others }) {
  return others.slice(0, 3).join("; ") + (others.length > 3 ? "; …" : "");
}
