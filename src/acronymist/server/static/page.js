// The page: which work is on show, and what each of the writer's actions does to it.
// Nothing replaces a work. Each new text or upload is another, with its own place in the history.

import { byId, save } from "../view/dom.js";
import { View } from "../view/view.js";
import * as api from "./api.js";
import { hasFormat, isEditable, onChoice, showChoices } from "./choices.js";
import { EXAMPLE } from "./example.js";
import { readyToSend, receiveFiles } from "./files.js";
import { generateWhileTyping } from "./generator.js";
import { showShelf } from "./shelf.js";
import * as status from "./status.js";
import { Store } from "./store.js";
import { Work } from "./work.js";

const PAUSE_IN_TYPING = 400;
const NO_TEXT_FIELD = /: no field "text" \(there are: (.*?)\); set --text-field/;
const NOT_KEPT = "This browser could not keep your work, so download it before you leave.";

const store = new Store(() => Object.assign(byId("kept"), { textContent: NOT_KEPT }).classList.add("trouble"));
const works = new Map();
let options;
let current;
let review = null;

const view = new View({
  helper: api,
  downloads: {
    has: (name) => ({ mended: isEditable(review), reviewed: hasFormat(review, "docx") })[name] ?? true,
    get: (name) => fetchFile(name, (file) => save(file.name, file.blob)),
    reopen: () => fetchFile("mended", openMended),
  },
  onChange() {
    current.record.position = view.position;
    current.keepRecord();
  },
});

// Showing a work

const newText = (text, record) => new Work(store, { ...record, text });

function showWorks() {
  showShelf([...works.values()], current, { open: visit, remove: forget });
  byId("new").hidden = current.isBlank;
  document.title = current.isBlank ? "acronymist" : `${current.title} · acronymist`;
}

function visit(work) {
  if (work !== current) history.pushState(null, "", `#${work.id}`);
  return show(work);
}

async function show(work) {
  works.set(work.id, (current = work));
  view.hide();
  Object.assign(byId("draft"), { hidden: !work.isText, readOnly: false, value: work.record.text ?? "" });
  byId("draft").setSelectionRange(0, 0);
  showWorks();
  await work.load();
  if (!(await showReview(work))) return;
  if (review) view.resume();
  refresh(work);
}

/** Show a work's latest review, unless the writer has gone on to another. */
async function showReview(work) {
  const latest = await work.latestReview();
  if (latest) await renewDefinitions(latest, work.record.decisions);
  if (work !== current) return false;
  review = latest;
  showChoices(work, review, options);
  if (review) view.show(review, work.record.decisions, work.record.position);
  else view.hide();
  return true;
}

/** A meaning that was chosen outlasts edits to the text, but its place may have moved. */
async function renewDefinitions({ terms }, decisions) {
  for (const term of terms.filter(({ id }) => decisions[id]?.long_form)) {
    const decision = decisions[term.id];
    decision.changes = await api.define(term, decision.long_form).catch(() => decision.changes);
  }
}

function showFromAddress() {
  const work = works.get(location.hash.slice(1)) ?? newText("");
  history.replaceState(null, "", `#${work.id}`);
  return show(work);
}

// What the writer does

function refresh(work) {
  const job = async (signal) => {
    await work.review(signal);
    await showReview(work);
    if (works.has(work.id)) await work.keep();
  };
  return status.run(`Reviewing ${work.title}`, job, () => work === current && work.isStale);
}

function startText() {
  visit(newText(""));
  byId("draft").focus();
}

function openText(work) {
  work.keepRecord();
  visit(work);
}

/** The work on show stays until the files have been read. */
function openFiles(arriving, record) {
  status.cancel();
  status.run(`Reviewing ${arriving.length === 1 ? arriving[0].name : "your files"}`, async (signal) => {
    const work = new Work(store, record, await readyToSend(await arriving, options.max_body_bytes));
    try {
      await work.review(signal);
    } catch (error) {
      return askForField(error, (text_field) => openFiles(arriving, { choices: { ...work.record.choices, text_field } }));
    }
    work.record.title ||= (await work.latestReview()).title;
    await work.keep();
    await visit(work);
  });
}

/** A table or an export seldom calls its column "text", and the page has no command line. */
function askForField(error, chosen) {
  const [, fields] = error.message.match(NO_TEXT_FIELD) ?? [];
  if (!fields || fields === "none") throw error;
  status.offer("Which field holds the text?", fields.split(", ").map((field) => [field, () => chosen(field)]));
}

async function openMended(file, { isText, title, record }) {
  const copy = { title: `Mended: ${title}`, choices: { ...record.choices } };
  if (isText) openText(newText(await file.blob.text(), copy));
  else openFiles([file], copy);
}

function fetchFile(name, use) {
  const [work, decidedIds] = [current, view.decisions.ids];
  status.run("Making the file", async (signal) => use(await work.download(name, decidedIds, signal), work));
}

async function forget(work) {
  await work.load();
  works.delete(work.id);
  await store.remove(work.id);
  if (work === current) await showFromAddress();
  else showWorks();
  status.offer(`${work.title} is forgotten.`, [["Undo", () => work.keep().then(() => visit(work))]]);
}

async function forgetAll() {
  if (!confirm("Forget every text, file and decision that this browser keeps?")) return;
  status.cancel();
  works.clear();
  await store.clear();
  showFromAddress();
}

async function choose(name, value) {
  const work = current;
  work.record.choices[name] = value;
  status.cancel();
  if (await refresh(work)) return;
  if (work.record.choices[name] === value) work.restoreChoices();
  if (work === current) showChoices(work, review, options);
}

let pause;
function type({ target }) {
  const work = current;
  work.record.text = target.value;
  work.keepRecord();
  showWorks();
  clearTimeout(pause);
  pause = setTimeout(() => followText(work), PAUSE_IN_TYPING);
}

/** A review that is on show already is left alone, with whatever the writer has opened in it. */
function followText(work) {
  if (work.isBlank || (!review && !work.isStale)) showReview(work);
  // Even if nothing is stale yet: a review of what was typed and taken back may be on its way.
  refresh(work);
}

function tryExample() {
  const kept = [...works.values()].find((work) => work.record.text === EXAMPLE);
  openText(kept ?? newText(EXAMPLE, { title: "Example" }));
}

/** Take in what is kept, which another tab may have changed. An older copy must not replace that. */
async function catchUp() {
  for (const record of await store.all("works")) {
    if (record.kept > (works.get(record.id)?.record.kept ?? 0)) works.set(record.id, new Work(store, record));
  }
  if (!current) return;
  if (works.get(current.id) === current) showWorks();
  else await showFromAddress();
}

async function start() {
  await catchUp();
  options = await api.options();
  await showFromAddress();
}

const started = start().catch((error) => status.fail(error.message));
const onceStarted = (action) => async (...given) => started.then(() => action(...given));

byId("draft").addEventListener("input", type);
byId("new").addEventListener("click", onceStarted(startText));
byId("example").addEventListener("click", onceStarted(tryExample));
byId("forget").addEventListener("click", onceStarted(forgetAll));
addEventListener("popstate", onceStarted(showFromAddress));
addEventListener("focus", onceStarted(catchUp));
receiveFiles(onceStarted(openFiles));
onChoice(choose);
generateWhileTyping();
