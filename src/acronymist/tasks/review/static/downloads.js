// The list of what can be downloaded.

import { button, byId, counted, element, fill } from "./dom.js";

const GROUPS = {
  "Your work": { mended: "Mended files", reviewed: "Reviewed Word copy" },
  Findings: { "report.html": "Report", "findings.csv": "Spreadsheet" },
  Glossary: { "glossary.docx": "Word", "glossary.md": "Markdown", "glossary.tex": "LaTeX", "glossary.csv": "CSV" },
  Text: { "expanded.txt": "Spelt out", "acronyms.jsonl": "JSON" },
};
const IN_WORD = "In Word, fixes are tracked changes. The reviewed copy also has the open findings. ";

/** `downloads.has(name)` says which there are, and `downloads.get(name)` saves one. */
export function showDownloads(downloads, decisions) {
  const fixes = decisions.accepted.filter((id) => decisions.changesOf(id).length).length;
  fill(byId("downloads"), Object.entries(GROUPS).map(([title, files]) => {
    const names = Object.keys(files).filter(downloads.has);
    const buttons = names.map((name) => button("", files[name], () => downloads.get(name)));
    const about = names.includes("mended") && element(
      "p.quiet", {},
      fixes ? `With ${counted(fixes, "accepted fix", "accepted fixes")}. ` : "No fix is accepted yet. ",
      downloads.has("reviewed") && IN_WORD,
      fixes > 0 && button(".link", "Review the mended version", downloads.reopen),
    );
    const parts = [element("p.label", {}, title), element("div.actions", {}, buttons), about];
    return names.length > 0 && element("div", { role: "group", ariaLabel: title }, parts);
  }));
}
