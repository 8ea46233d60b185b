// One text or set of files, with how it is read, its review and what was decided.

import * as api from "./api.js";

const TEXT_NAME = "Your text";
const TITLE_WORDS = 5;

export class Work {
  #store;
  #files;
  /** `{ answer, text, choices }`: the latest review, and what it is of. */
  #reviewed;

  /** The `record` is all of it that is small. A work of files has no `text`. */
  constructor(store, record, files) {
    this.#store = store;
    this.#files = files;
    const choices = { format: "", language: "", audience: "", together: "" };
    const id = crypto.getRandomValues(new Uint32Array(2)).join("");
    this.record = { id, made: Date.now(), title: "", text: null, choices, decisions: {}, position: {}, ...record };
  }

  get id() {
    return this.record.id;
  }

  get isText() {
    return this.record.text !== null;
  }

  get isBlank() {
    return this.isText && !this.record.text.trim();
  }

  get title() {
    const { title, text } = this.record;
    return title || text.slice(0, 200).trim().split(/\s+/, TITLE_WORDS).join(" ") || TEXT_NAME;
  }

  get hasSeveralFiles() {
    return this.#files?.length > 1 || /\/|\.zip$/i.test(this.#files?.[0].name);
  }

  /** Whether the text or the choices have changed since the review. */
  get isStale() {
    const facts = (of) => JSON.stringify([of?.text, of?.choices]);
    return !this.isBlank && facts(this.#reviewed) !== facts(this.record);
  }

  async load() {
    this.#files ??= await this.#store.get("files", this.id);
    this.#reviewed ??= await this.#store.get("reviews", this.id);
  }

  async latestReview() {
    if (!this.#reviewed || this.isBlank) return null;
    return JSON.parse(await this.#reviewed.answer.text());
  }

  async review(signal) {
    const asked = { text: this.record.text, choices: { ...this.record.choices } };
    this.#reviewed = { ...asked, answer: await api.review(this.#filesOf(asked), asked.choices, signal) };
  }

  /** Go back to the choices that the review on show was made with. */
  restoreChoices() {
    if (this.#reviewed) this.record.choices = { ...this.#reviewed.choices };
  }

  /** A file of the review on show, whatever has been typed since. */
  download(name, decidedIds, signal) {
    const { decisions, position } = this.record;
    const bare = ({ verdict, long_form }) => ({ verdict, long_form });
    const made = [...decidedIds].filter((id) => decisions[id]).map((id) => [id, bare(decisions[id])]);
    const fields = { name, decisions: JSON.stringify(Object.fromEntries(made)), notes: Boolean(position.notes) };
    return api.download(this.#filesOf(this.#reviewed), { ...this.#reviewed.choices, ...fields }, signal);
  }

  keepRecord() {
    this.record.kept = Date.now();
    return this.isBlank ? this.#store.remove(this.id) : this.#store.put("works", this.id, this.record);
  }

  async keep() {
    if (this.#files) await this.#store.put("files", this.id, this.#files);
    if (this.#reviewed) await this.#store.put("reviews", this.id, this.#reviewed);
    await this.keepRecord();
  }

  #filesOf({ text }) {
    return text === null ? this.#files : [{ name: TEXT_NAME, blob: new Blob([text]) }];
  }
}
