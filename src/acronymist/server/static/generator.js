// Making an acronym of a phrase, as it is typed.

import { byId, element, fill } from "../view/dom.js";
import { generate } from "./api.js";

const CANDIDATES = 5;

export function generateWhileTyping() {
  let latest;
  byId("phrase").addEventListener("input", async ({ target: { value: phrase } }) => {
    latest?.abort();
    const { signal } = (latest = new AbortController());
    await new Promise((resolve) => setTimeout(resolve, 80));
    const answer = phrase.trim() ? await generate(phrase, CANDIDATES, signal).catch((error) => error) : {};
    if (signal.aborted) return;
    fill(byId("phrase-status"), answer.message);
    fill(byId("candidates"), answer.candidates?.map((candidate) => candidateRow(phrase, candidate)));
  });
}

function candidateRow(phrase, { text, probability, positions }) {
  // Positions count code points, as spreading a string does.
  const letters = [...phrase].map((letter, at) => (positions.includes(at) ? element("mark", {}, letter) : letter));
  const percent = `${(100 * probability).toFixed(1)}%`;
  const share = element("td.probability", {}, percent);
  share.style.setProperty("--share", percent);
  return element("tr", {}, element("th", {}, text), element("td.letters", {}, letters), share);
}
