// The view of a review: it ties the text and the lists together, so that each leads to the other.

import { cardBody, entryHead, findingHead, termHead } from "./cards.js";
import { Decisions } from "./decisions.js";
import { byId, counted } from "./dom.js";
import { showDownloads } from "./downloads.js";
import { listenToKeys } from "./keys.js";
import { decorate } from "./layers.js";
import { Listing } from "./listing.js";
import { showNotices } from "./notices.js";
import { Panel } from "./panel.js";
import { Reading } from "./reading.js";
import { Search } from "./search.js";
import { explainMarks, meaningOf } from "./tooltip.js";

const NO_MATCH = "Nothing here matches the search.";

export class View {
  decisions;
  #review;
  #hasGaps;
  #findings;
  #undefined;
  #place = null;
  #host;
  #panel = new Panel(() => this.#host.onChange?.());
  #reading = new Reading((drawn, piece) => this.#decorate(drawn, piece));
  #search = new Search(this.#reading, () => this.#showAll(), (hit) => this.#goTo(hit));
  #hideTip = explainMarks((index) => this.#describe(this.#review.terms[index]));
  #lists = {
    findings: this.#listing("findings", findingHead),
    undefined: this.#listing("undefined", termHead),
    glossary: this.#listing("glossary", entryHead),
  };

  /**
   * The `host` has `downloads`. On the page it also has a `helper`, which lets the writer decide,
   * and `onChange()`, which follows each decision and each move.
   */
  constructor(host) {
    this.#host = host;
    listenToKeys(Boolean(host.helper));
    byId("next").addEventListener("click", (event) => this.#step(1, event));
    byId("previous").addEventListener("click", (event) => this.#step(-1, event));
    byId("text").addEventListener("click", ({ target }) => this.#followMark(target));
    byId("notes").addEventListener("change", () => {
      this.#showAll();
      host.onChange?.();
    });
  }

  /** Where the reader is, to be given to `show` later. */
  get position() {
    const { tab } = this.#panel;
    return { tab, id: this.#lists[tab]?.current?.id, notes: byId("notes").checked };
  }

  /** Show a review. Further decisions are written into `made`. */
  show(review, made, { tab = "findings", id, notes = false } = {}) {
    const hadFocus = byId("panel").contains(document.activeElement);
    this.#review = review;
    this.decisions = new Decisions(review, made);
    this.#findings = new Map(review.findings.map((finding) => [finding.id, finding]));
    const open = review.terms.filter((term) => term.id).sort((one, other) => other.uses - one.uses);
    this.#undefined = new Map(open.map((term) => [term.id, term]));
    this.#hasGaps = showNotices(review, Boolean(this.#host.helper));
    this.#place = null;
    byId("notes").checked = notes;
    byId("view").hidden = false;
    byId("view").classList.toggle("no-text", !review.documents.length);
    for (const [name, list] of Object.entries(this.#lists)) list.current = name === tab && id ? { id } : null;
    this.#panel.turnTo(tab);
    this.#panel.lower();
    this.#reading.show(review.documents);
    this.#search.renew();
    this.#showAll();
    if (hadFocus && !byId("panel").contains(document.activeElement)) this.resume();
  }

  hide() {
    byId("view").hidden = true;
    this.#search.clear();
  }

  /** Put the focus on the open row, or else on the count of findings. */
  resume() {
    const { tab } = this.#panel;
    const item = this.#lists[tab]?.current;
    if (item) this.#open(tab, item).firstChild.focus({ preventScroll: true });
    else this.#panel.focus();
  }

  #listing(tab, head) {
    const decide = (item, decision) => this.#decide(tab, item, decision);
    const body = (item, context) => {
      const subject = { finding: this.#findings.get(item.id), term: this.#undefined.get(item.id), context };
      return cardBody(subject, this.decisions, this.#host.helper, (decision) => decide(item, decision));
    };
    return new Listing(byId(tab), {
      head: (item) => head(item, this.decisions.of(item.id)),
      body: tab === "glossary" ? null : body,
      onOpen: (item) => this.#open(tab, item),
    });
  }

  #isListed({ id, level }) {
    return level === "warning" || byId("notes").checked || this.decisions.of(id)?.verdict === "accepted";
  }

  #showAll() {
    for (const tab of Object.keys(this.#lists)) this.#showList(tab);
    this.#showOutcome();
  }

  #showList(tab) {
    const [all, ifNone] = this.#contents(tab);
    const matching = all.filter(({ short, message, long_form, guesses }) =>
      this.#search.matches(short, message, long_form, guesses?.[0]?.long_form));
    this.#lists[tab].show(matching, all.length ? NO_MATCH : ifNone);
  }

  #contents(tab) {
    if (tab === "undefined") return [[...this.#undefined.values()], "No undefined short form was found."];
    if (tab === "glossary") return [this.#entries(), "No definitions were found."];
    const listed = this.#review.findings.filter((finding) => this.#isListed(finding));
    const isClean = !this.#hasGaps && !this.#review.findings.length;
    return [listed, isClean ? "Nothing to mend." : `No warnings${this.#hasGaps ? " in what could be read" : ""}.`];
  }

  #entries() {
    const { glossary, terms } = this.#review;
    const found = glossary.map((entry, index) => ({ ...entry, id: `entry ${index}`, at: terms[entry.term]?.at }));
    const chosen = this.decisions.accepted.filter((id) => this.decisions.of(id).long_form).map((id) => {
      return { ...this.#undefined.get(id), id: `entry ${id}`, long_form: this.decisions.of(id).long_form };
    });
    return [...found, ...chosen].sort((one, other) => one.short.localeCompare(other.short));
  }

  /** Renew all that follows from the decisions: the counts, the downloads and the text. */
  #showOutcome() {
    const isOpen = ({ id }) => !this.decisions.of(id);
    for (const tab of Object.keys(this.#lists)) this.#panel.count(tab, this.#contents(tab)[0].filter(isOpen).length);
    const notes = this.#review.findings.filter(({ level }) => level === "note").length;
    byId("notes").disabled = !notes;
    byId("notes").nextElementSibling.textContent = notes ? `Show ${counted(notes, "note")}` : "No notes";
    const [listed] = this.#contents("findings");
    byId("done").hidden = !this.#host.helper || !listed.length || listed.some(isOpen);
    showDownloads(this.#host.downloads, this.decisions);
    this.#reading.redraw();
  }

  #open(tab, item, { context, at = item.at } = {}) {
    this.#panel.raise(tab);
    const row = this.#lists[tab].open(item, context);
    if (at) this.#goTo(at);
    this.#host.onChange?.();
    return row;
  }

  #goTo(place) {
    this.#place = place;
    this.#hideTip();
    this.#reading.redraw();
    this.#reading.reveal(place);
  }

  #step(by, { isTrusted }) {
    const tab = this.#lists[this.#panel.tab] ? this.#panel.tab : "findings";
    const item = this.#lists[tab].neighbour(by);
    const row = item && this.#open(tab, item);
    // A button that was really pressed keeps the focus, so that it can be pressed again.
    if (!isTrusted) row?.firstChild.focus({ preventScroll: true });
  }

  #decide(tab, item, decision) {
    if (decision) this.decisions.set(item.id, decision);
    else this.decisions.undo(item.id);
    for (const other of Object.keys(this.#lists)) if (other !== tab) this.#showList(other);
    const row = this.#lists[tab].refresh(item);
    (row?.querySelector(".undo") ?? row?.firstChild)?.focus({ preventScroll: true });
    this.#showOutcome();
    this.#host.onChange?.();
  }

  #followMark(target) {
    const mark = target.closest("abbr");
    const own = target.closest("[data-finding]")?.dataset.finding;
    const id = own ?? (mark && this.#review.terms[mark.dataset.term].id);
    if (!id || !getSelection().isCollapsed) return;
    const use = mark && this.#undefined.has(id) ? this.#reading.useAt(mark) : undefined;
    const finding = this.#findings.get(id);
    const tab = finding && this.#isListed(finding) ? "findings" : "undefined";
    const item = tab === "findings" ? finding : this.#undefined.get(id);
    if (!this.#lists[tab].items.includes(item)) {
      this.#search.clear();
      this.#showAll();
    }
    this.#open(tab, item, use).firstChild.focus({ preventScroll: true });
  }

  #describe(term) {
    return meaningOf(term, this.decisions.of(term.id));
  }

  #decorate(drawn, piece) {
    const isFault = (finding) => this.#isListed(finding) && !this.decisions.of(finding.id);
    decorate(drawn, piece, {
      hits: this.#search.hits,
      findings: this.#review.findings.filter(isFault),
      terms: this.#review.terms,
      decisions: this.decisions,
      current: this.#place,
    });
  }
}
