// The rules on the first page. They are one text, which the server changes for the form.
//
// A set of rules has an `id`, a `title`, its `text`, and any `changes` not yet made in that.
// One that began as a real table's has that text as its `start`, which an emptied field goes back to.
// A starting point or a saved set never changes: the first edit makes a draft, which is kept too.

import { call, newKey } from "./line.js";
import { keep, recall } from "./memory.js";
import { label, spaced, titleOf } from "./words.js";

const PAUSE = 400;
const CHANGES_AT_ONCE = 50;

export const ownRules = () => recall("own rules") ?? [];

const typed = ({ text, changes }) => JSON.stringify([text, changes]);

function store(set) {
  const all = ownRules();
  const place = all.findIndex((each) => each.id === set.id);
  keep("own rules", place < 0 ? [set, ...all] : all.with(place, set));
}

export const removeRules = (id) =>
  keep(
    "own rules",
    ownRules().filter((each) => each.id !== id),
  );

/** Rules from elsewhere, as text or spelled out, become a draft for the first page to open with. */
export function newDraft(text, title) {
  const same = ownRules().find((each) => each.text === text && !each.changes.length);
  const set = same ?? { id: newKey(), title, text, changes: [], isDraft: true };
  store(set);
  keep("chosen", set.id);
  return set;
}

/** A title and a summary, to tell one draft from another. */
function inShort({ look, given, own_rules: own }) {
  const { plugins, ...tables } = { ...given, rule: null };
  const options = Object.entries(tables)
    .filter(([, table]) => table?.constructor === Object)
    .flatMap(([name, table]) =>
      Object.entries(table).map(([key, value]) =>
        typeof value === "object" ? `${name} ${key}` : `${key} ${value}`,
      ),
    );
  const switches = Object.entries(plugins ?? {}).map(([name, table]) =>
    table?.enabled === false ? `no ${name}` : name,
  );
  const sentences = Object.entries(own).map(([name, { keys }]) =>
    keys.enabled === false ? `No ${spaced(name)}.` : keys.says,
  );
  const listed = label([...switches, ...options].join(", "));
  const summary = [listed, sentences.join(" ")].filter(Boolean).join(". ");
  return { summary, ...(look && { title: titleOf(look.title) }) };
}

export class Drafts {
  #timer;
  #seen;
  #isStopped = false;
  #busy = Promise.resolve();

  /** `heard` has `chosen(set)`, `listed(set)`, `shown(reply)` and `failed(error)`. */
  constructor(heard) {
    this.heard = heard;
  }

  choose(set) {
    // A draft's last reply may still be on its way, and goes to the object that asked.
    if (set.id !== this.set?.id) [this.set, this.#seen] = [{ changes: [], ...set }, typed(set)];
    keep("chosen", set.id);
    this.heard.chosen(this.set);
    this.#soon(0);
  }

  /** The page is left. What is not yet made is kept, and is made when it is opened again. */
  stop() {
    clearTimeout(this.#timer);
    this.#isStopped = true;
  }

  type(text) {
    this.#edit((set) => (set.text = text));
  }

  /** With no value the key is taken out. An entry to `remove` goes even if it is inherited. */
  change(key, value, remove) {
    this.#edit((set) => {
      const isSame = (each) => `${each.key}` === `${key}`;
      const earlier = set.changes.slice(0, isSame(set.changes.at(-1) ?? {}) ? -1 : undefined);
      set.changes = [...earlier, { key, value, remove }];
    });
  }

  /** A saved set of the same name gives way. */
  async saveAs(title) {
    this.change(["name"], title);
    await this.settle();
    for (const each of ownRules()) if (!each.isDraft && each.title === title) removeRules(each.id);
    removeRules(this.set.id);
    this.#store(Object.assign(this.set, { id: newKey(), title, isDraft: false }));
  }

  /** The server's reply for the rules as they now stand, with every change made. */
  settle() {
    clearTimeout(this.#timer);
    const settled = this.#busy.then(() => this.#ask());
    this.#busy = settled.catch(() => {});
    return settled;
  }

  #edit(edit) {
    if (!this.set.isDraft || !this.#isAsSeen())
      this.set = { ...this.set, id: newKey(), isDraft: true };
    edit(this.set);
    this.#store(this.set);
    this.#soon(PAUSE);
  }

  /** Another tab may have changed this draft, or saved it. What was typed there must stay. */
  #isAsSeen() {
    return typed(ownRules().find((each) => each.id === this.set.id) ?? {}) === this.#seen;
  }

  #store(set) {
    store(set);
    keep("chosen", set.id);
    this.#seen = typed(set);
    this.heard.listed(set);
  }

  #soon(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.settle().catch(() => {}), delay);
  }

  async #ask() {
    const { set } = this;
    const [text, changes] = [set.text, set.changes.slice(0, CHANGES_AT_ONCE)];
    const isOvertaken = () => this.#isStopped || this.set !== set || set.text !== text;
    if (this.#isStopped) return new Promise(() => {}); // Nobody waits any longer.
    let reply;
    try {
      reply = await call("edit", { rules: text, changes, start: set.start });
    } catch (error) {
      if (isOvertaken()) return this.#ask();
      if (error.code === "offline" || error.code === "too_fast") this.#soon(2000);
      this.heard.failed(error);
      throw error;
    }
    if (isOvertaken()) return this.#ask();
    set.text = reply.text;
    set.changes = set.changes.filter((each) => !changes.slice(0, reply.made).includes(each));
    if (set.isDraft && this.#isAsSeen()) this.#store(Object.assign(set, inShort(reply)));
    if (set.changes.length) return this.#ask();
    this.heard.shown(reply);
    return reply;
  }
}
