// The format, language and audience: what was detected, and what may be chosen instead.

import { byId } from "../view/dom.js";

const FORMATS = {
  text: "Plain text", markdown: "Markdown", latex: "LaTeX", rst: "reStructuredText", asciidoc: "AsciiDoc",
  html: "HTML", docx: "Word", pdf: "PDF", notebook: "Notebook", jats: "JATS", pubmed: "PubMed", medline: "MEDLINE",
};
const TOGETHER = { true: "One work", false: "Each by itself" };
const UNDETERMINED = "und";
const EDITABLE = ["text", "markdown", "latex", "rst", "asciidoc", "html", "notebook", "docx"];

const languageNames = new Intl.DisplayNames("en", { type: "language" });
const NAMING = {
  format: (code) => FORMATS[code] ?? "Records",
  language: (code) => (code && code !== UNDETERMINED ? languageNames.of(code) : "Another"),
  audience: (code) => code[0].toUpperCase() + code.slice(1),
  together: (code) => TOGETHER[code],
};

export const hasFormat = (review, ...formats) => review.documents.some(({ format }) => formats.includes(format));

export const isEditable = (review) => hasFormat(review, ...EDITABLE);

export function onChoice(chosen) {
  for (const name of Object.keys(NAMING)) byId(name).addEventListener("change", () => chosen(name, byId(name).value));
}

export function showChoices(work, review, { formats, languages, audiences }) {
  const documents = review?.documents ?? [];
  const found = (field) => [...new Set(documents.map((each) => each[field]))];
  const { choices } = work.record;
  fillSelect("format", choices, formats, found("format"));
  fillSelect("language", choices, [...languages, UNDETERMINED], found("language"));
  fillSelect("audience", choices, audiences, review ? [review.audience] : []);
  fillSelect("together", choices, Object.keys(TOGETHER), []);
  const isOneText = work.isText || (!work.hasSeveralFiles && formats.includes(documents[0]?.format));
  byId("format").disabled = !isOneText && !choices.format;
  byId("together").parentElement.hidden = documents.length < 2 || !work.hasSeveralFiles;
}

function fillSelect(name, choices, codes, detected) {
  const named = NAMING[name];
  const isKnown = detected.length > 0 && !choices[name];
  const label = isKnown ? `${detected.slice(0, 3).map(named).join(", ")} (detected)` : "Automatic";
  byId(name).replaceChildren(new Option(label, ""), ...codes.map((code) => new Option(named(code), code)));
  byId(name).value = choices[name];
}
