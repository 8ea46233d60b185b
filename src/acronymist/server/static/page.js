const EXAMPLE = `Sleep and the heart in shift workers

We recorded an electrocardiogram (ECG) from 48 nurses on day and night shifts, and derived heart rate variability (HRV) from it. Sleep was staged as REM (rapid eye movement) or deep sleep, and rated with the Pittsburgh Sleep Quality Index, or PSQI for short. Systolic (SBP) and diastolic blood pressure (DBP) were taken on waking.

HRV was lower after night shifts, most of all in REM sleep. Nurses with a high PSQI had a higher SBP, but the same DBP and body mass index (BMI). The ECGs of two nurses from the ICU could not be read, so their HRV is missing.

We conclude that night work lowers heart rate variability, and that an ECG worn at home is enough to show it.`;

const CANDIDATES = 5;
const NOTES = 5;

const byId = (id) => document.getElementById(id);
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

function report(status, message, failed = false) {
  status.textContent = message;
  status.classList.toggle("failed", failed);
}

async function post(path, body, signal) {
  const request = { method: "POST", signal, body: body instanceof FormData ? body : JSON.stringify(body) };
  const response = await fetch(path, request).catch(() => {
    throw new Error("The server does not answer. Is acronymist serve still running?");
  });
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(answer.detail ?? `The server failed (${response.status}).`);
  return answer;
}

// A box shows the answer to its latest question only. With no body, it is emptied.
function box(output, status, show) {
  let latest = null;
  return async (path, body, { delay = 0, waiting = null } = {}) => {
    latest?.abort();
    const { signal } = (latest = new AbortController());
    await new Promise((resolve) => setTimeout(resolve, delay));
    if (signal.aborted) return;
    output.ariaBusy = "true";
    if (waiting) report(status, waiting);
    const answer = body && (await post(path, body, signal).catch((error) => error));
    if (signal.aborted) return;
    output.ariaBusy = "false";
    output.replaceChildren();
    const failed = answer instanceof Error;
    report(status, failed ? answer.message : "", failed);
    if (answer && !failed) show(answer);
  };
}

const find = box(byId("results"), byId("status"), ({ html, notes }) => {
  // The server has escaped all that came from the document.
  byId("results").innerHTML = html;
  const more = notes.length > NOTES ? [`…and ${notes.length - NOTES} more.`] : [];
  report(byId("status"), [...notes.slice(0, NOTES), ...more].join("\n"));
});

const generate = box(byId("candidates"), byId("phrase-status"), ({ phrase, candidates }) => {
  byId("candidates").append(...candidates.map((candidate) => candidateRow(phrase, candidate)));
});

function candidateRow(phrase, { text, probability, positions }) {
  const letters = element("td", { className: "letters" });
  // Positions count code points, as spreading a string does.
  [...phrase].forEach((letter, index) => {
    letters.append(positions.includes(index) ? element("mark", { textContent: letter }) : letter);
  });
  const percent = `${(100 * probability).toFixed(1)}%`;
  const share = element("td", { className: "probability", textContent: percent });
  share.style.setProperty("--share", percent);
  const row = element("tr");
  row.append(element("th", { textContent: text }), letters, share);
  return row;
}

function findInText(delay) {
  const text = byId("text").value;
  find("view", text.trim() ? { text } : null, { delay });
}

function findInFile(file) {
  if (!file) return;
  const form = new FormData();
  form.append("file", file);
  find("view/file", form, { waiting: `Reading ${file.name}…` });
}

byId("text").addEventListener("input", () => findInText(300));
byId("example").addEventListener("click", () => {
  byId("text").value = EXAMPLE;
  findInText(0);
});
byId("open").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", ({ target }) => {
  findInFile(target.files[0]);
  target.value = "";
});
byId("phrase").addEventListener("input", ({ target: { value: phrase } }) => {
  generate("v1/generate", phrase.trim() ? { phrase, n: CANDIDATES } : null, { delay: 80 });
});

for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type === "drop") findInFile(event.dataTransfer.files[0]);
  });
}
