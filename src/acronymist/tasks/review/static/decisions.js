// What the writer has decided of each finding, and the changes to the text that follow.

import { overlap } from "./ranges.js";

export class Decisions {
  #made;
  #findings;
  #documents;

  /** `made` maps ids to `{ verdict }`, with `long_form` and `changes` where a meaning was chosen. */
  constructor(review, made) {
    this.#made = made;
    this.#documents = review.documents;
    this.#findings = new Map(review.findings.map((finding) => [finding.id, finding]));
    const ids = new Set([...this.#findings.keys(), ...review.terms.map(({ id }) => id)]);
    // The others are of words that have since been edited. They hold again if that is undone.
    this.ids = new Set(Object.keys(made).filter((id) => ids.has(id)));
  }

  of(id) {
    return this.#made[id];
  }

  set(id, decision) {
    this.#made[id] = decision;
    this.ids.add(id);
  }

  undo(id) {
    delete this.#made[id];
    this.ids.delete(id);
  }

  changesOf(id) {
    return this.#made[id]?.changes ?? this.#findings.get(id)?.fix?.changes ?? [];
  }

  get accepted() {
    return [...this.ids].filter((id) => this.#made[id].verdict === "accepted");
  }

  /** Why some changes cannot be made beside those that are accepted, or else nothing. */
  obstacleTo(id, changes) {
    const own = this.#findings.get(id);
    const rival = this.accepted.find((other) => {
      const theirs = this.changesOf(other);
      const meets = theirs.some((one) => changes.some((another) => overlap(one, another)));
      return meets || (theirs.length && changes.length && this.#needEachOther(own, this.#findings.get(other)));
    });
    const named = this.#findings.get(rival)?.message ?? this.#made[rival]?.long_form;
    return rival ? `This clashes with a fix that you accepted (${named}). Undo that one first.` : "";
  }

  // One fix drops a definition, on which any other fix of that short form relies.
  #needEachOther(one, other) {
    const workOf = ({ at }) => this.#documents[at.document].work;
    const isSame = one && other && one.short === other.short && workOf(one) === workOf(other);
    return isSame && (one.rule === "unused") !== (other.rule === "unused");
  }
}
