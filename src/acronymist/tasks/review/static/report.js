// The standalone report: the view, on the review and the files that its own page holds.

import { byId, save } from "./dom.js";
import { View } from "./view.js";

const content = JSON.parse(byId("content").textContent);

// Where scripts run, what a noscript element holds is mere text.
const written = document.querySelectorAll("noscript.text");
for (const [index, piece] of content.review.documents.flatMap(({ pieces }) => pieces).entries()) {
  piece.html = written[index].textContent;
}

new View({
  downloads: {
    has: (name) => name in content.files,
    // Without the mark, Excel takes a table for one in its own code page.
    get: (name) => save(name, new Blob([name === "findings.csv" ? "\ufeff" : "", content.files[name]])),
  },
}).show(content.review, content.decisions, { notes: content.notes });
