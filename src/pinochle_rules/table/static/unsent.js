// What this phone has entered of the deal in play, and the server has yet to store.
//
// Two phones may keep one score, so each part that is changed is kept as an edit: its `value`, and
// the values that it is meant to go `over`. If the server has any other, the two phones clash.

import { button, el } from "./dom.js";
import {
  changedKeys,
  dealOfRow,
  isSame,
  partInWords,
  partsOf,
  setPart,
  wholeDeal,
} from "./entered.js";
import { keep, recall } from "./memory.js";

const PAUSE = 500;

export class Unsent {
  #sheet;
  #timer;
  /** The version of the sheet on which a draft is under way. */
  #sentOn;
  #isSaving = false;
  #waiting = [];

  /** `changed()` is called whenever there may be something new to show. */
  constructor(table, changed) {
    Object.assign(this, { table, changed });
  }

  /** It changes when the deal in play is scored, and not for a penalty or a correction. */
  get moment() {
    return `${this.#sheet.game} ${this.#sheet.scored}`;
  }

  /** The deal in play with this phone's edits, or null if there is none. */
  get deal() {
    const edits = Object.entries(this.#kept.edits);
    return this.#sheet.in_play || edits.length ? this.#with(edits) : null;
  }

  get hasClash() {
    return this.#clashing.length > 0;
  }

  /** A new state has come. */
  take(sheet) {
    this.#sheet = sheet;
    const kept = this.#kept;
    if (kept.moment !== this.moment) {
      const parts = Object.entries(kept.edits).map(([key, { value }]) => [key, value]);
      const missed = this.#isSaving ? [] : this.#missedByLastRow(Object.fromEntries(parts));
      this.#keep({ moment: this.moment, edits: {}, missed: [...kept.missed, ...missed] });
    }
    this.flush();
  }

  /** Note what a form has changed, from the parts that it had `before`. */
  enter(before, after) {
    const { edits } = this.#kept;
    for (const key of changedKeys(before, after))
      edits[key] = { value: after[key], over: [...(edits[key]?.over ?? []), before[key]] };
    this.#keep({ edits });
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), PAUSE);
  }

  /** Note the parts that a form was given after another phone had scored its deal. */
  enterLate(parts) {
    this.#keep({ missed: [...this.#kept.missed, ...this.#missedByLastRow(parts)] });
    this.changed();
  }

  flush() {
    clearTimeout(this.#timer);
    if (this.#sentOn !== this.#version) {
      this.#forgetStored();
      if (!this.#isSaving) this.#send();
      this.#waiting.splice(0).forEach((wake) => wake());
    }
    this.changed();
  }

  /** Do a job that ends the deal in play. No draft of this phone's may cross it on the line. */
  async finish(job) {
    this.#isSaving = true;
    try {
      await this.#quiet();
      await job();
      this.#keep({ edits: {} });
    } finally {
      this.#isSaving = false;
      this.flush();
    }
  }

  /** Wait until all that can be sent has been. */
  async sent() {
    this.flush();
    await this.#quiet();
  }

  /** What `notices` shows, for telling when to draw it again. */
  get shown() {
    const clashes = this.#clashing.map(([key, { value }]) => [key, value, this.#stored[key]]);
    return [clashes, this.#kept.missed];
  }

  /** Each clash with its two choices, and what came too late for a deal that has been scored. */
  notices() {
    const [clashes, missed] = this.shown;
    const clash = ([key, mine, theirs]) => {
      const [title, say] = partInWords(this.#sheet, key);
      const choose = (value) => {
        this.#keep({ edits: { ...this.#kept.edits, [key]: { value, over: [theirs] } } });
        this.flush();
      };
      return el(
        ".warning.clash",
        el("p", `${title}: this phone has ${say(mine)}, and another has ${say(theirs)}.`),
        el(
          ".buttons",
          [mine, theirs].map((value) => button(`Keep ${say(value)}`, () => choose(value))),
        ),
      );
    };
    const dismiss = () => {
      this.#keep({ missed: [] });
      this.changed();
    };
    return [
      clashes.map(clash),
      missed.length > 0 &&
        el(
          ".warning.clash",
          missed.map((words) => el("p", words)),
          el(".buttons", button("OK", dismiss)),
        ),
    ];
  }

  get #version() {
    return `${this.#sheet.revision} ${this.#sheet.drafts}`;
  }

  get #stored() {
    return partsOf(wholeDeal(this.#sheet, this.#sheet.in_play));
  }

  get #kept() {
    const kept = this.#sheet.role === "host" && recall(`in play ${this.#sheet.table}`);
    return { moment: this.moment, edits: {}, missed: [], ...kept };
  }

  get #clashing() {
    return Object.entries(this.#kept.edits).filter((each) => this.#clashes(each));
  }

  #keep(changes) {
    if (this.#sheet.role !== "host") return;
    const kept = { ...this.#kept, ...changes };
    const isEmpty = !Object.keys(kept.edits).length && !kept.missed.length;
    keep(`in play ${this.#sheet.table}`, isEmpty ? null : kept);
  }

  #with(edits) {
    const deal = wholeDeal(this.#sheet, this.#sheet.in_play);
    for (const [key, { value }] of edits) setPart(deal, key, value);
    return deal;
  }

  #clashes([key, { value, over }]) {
    const stored = this.#stored[key];
    return key !== "step" && ![value, ...over].some((each) => isSame(each, stored));
  }

  #forgetStored() {
    const stored = this.#stored;
    const left = Object.entries(this.#kept.edits).filter(
      ([key, { value }]) => !isSame(value, stored[key]),
    );
    this.#keep({ edits: Object.fromEntries(left) });
  }

  #send() {
    const edits = Object.entries(this.#kept.edits).filter((each) => !this.#clashes(each));
    if (!edits.length) return;
    const { revision, drafts } = this.#sheet;
    const version = (this.#sentOn = this.#version);
    this.table.ask("draft", { revision, drafts, in_play: this.#with(edits) }).catch(({ code }) => {
      if (this.#sentOn !== version) return;
      this.#sentOn = undefined;
      this.#waiting.splice(0).forEach((wake) => wake());
      // After these two a new state comes, and brings another try.
      if (code !== "offline" && code !== "stale")
        this.#timer = setTimeout(() => this.flush(), 10 * PAUSE);
    });
  }

  async #quiet() {
    while (this.#sentOn === this.#version) await new Promise((wake) => this.#waiting.push(wake));
  }

  /** Another phone has scored the deal. These sentences tell what its row lacks of some parts. */
  #missedByLastRow(parts) {
    const row = this.#sheet.rows.findLast((each) => each.tally);
    const blank = partsOf(wholeDeal(this.#sheet, null, null));
    const scored = row && partsOf(dealOfRow(this.#sheet, row));
    return Object.entries(parts).flatMap(([key, value]) => {
      if (key === "step" || isSame(value, blank[key])) return [];
      const [title, say] = partInWords(this.#sheet, key);
      const start = `${title}: this phone had ${say(value)}, but another phone`;
      if (!row) return [`${start} scored the deal first.`];
      const has = say(scored[key]);
      const words = `${start} scored row ${row.number} with ${has}. Correct the row if that is wrong.`;
      return has === say(value) ? [] : [words];
    });
  }
}
