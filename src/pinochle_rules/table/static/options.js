// The form of the rules: what is switched on, the basic options, and the catalogue of house rules.

import { $, el, fill, redraw } from "./dom.js";
import { field, fieldsOf, help, inside, kept, newId } from "./fields.js";
import { call } from "./line.js";
import { label } from "./words.js";

const PARTS = { widow: "Widow and pass", ending: "End of the game", stock: "Play with a stock" };

const at = (table, key) =>
  key.reduce((each, name) => (Object.hasOwn(each ?? {}, name) ? each[name] : undefined), table);
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export class OptionsForm {
  #groups = el("div");
  #found = el("p.aside", { role: "status" });
  #elsewhere = el(".menu");
  /** Gives a button for each thing outside this form that a search finds. */
  alsoFind = () => [];
  #search = el("input", {
    type: "search",
    "aria-label": "Search the rules",
    placeholder: "Search, as for “play to 120”",
    maxlength: 200,
    oninput: () => this.#filter(),
  });

  constructor(node, offer, changed) {
    Object.assign(this, { node, offer, changed });
    fill(node, this.#search, this.#found, this.#groups, this.#elsewhere);
    // Enter means that a field is done, and not that the cards are dealt.
    node.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
    });
  }

  /** What the rules have for a key or, while they cannot be played, what their text has. */
  value(key) {
    const { rules, given, base } = this.reply;
    return rules ? at(rules, key) : (at(given, key) ?? at(base, key));
  }

  /** What the rules that these start from have for a key. */
  based(key) {
    return at(this.reply.base, key);
  }

  /** What an empty field comes to. */
  usual(key) {
    const isMeld = key[0] === "meld" && key[1] === "values";
    const usual = at(this.reply.usual, key) ?? this.based(key);
    return usual ?? (isMeld ? (this.reply.melds?.[key[2]] ?? 0) : undefined);
  }

  change(key, value, remove) {
    this.isInUse = true;
    this.changed(key, value, remove);
  }

  /** While the form `isInUse`, a rule that is ticked stays where it is. */
  show(reply) {
    this.reply = reply;
    const variant = this.value(["variant"]);
    if (variant !== this.variant || !this.isInUse) this.sort();
    for (const node of this.#groups.querySelectorAll(".kept")) node.refresh();
  }

  /** Put the house rules that are switched on first. */
  sort() {
    if (!this.reply) return;
    this.variant = this.value(["variant"]);
    const { properties, $defs } = this.offer.schema;
    const fitting = Object.entries(properties.plugins.properties).filter(([name]) =>
      this.offer.fits[name]?.includes(this.variant),
    );
    const on = fitting.filter(([name]) => this.#isOn(name));
    const open = [...this.#groups.querySelectorAll("details[open] > summary")].map(titleIn);
    const tables = Object.entries($defs[this.variant]?.properties ?? {});
    const isNew = redraw(this.#groups, [this.variant, on.map(([name]) => name)], () => [
      section(
        "Switched on",
        el(
          ".switches",
          on.map((each) => this.#houseRule(...each)),
        ),
        !on.length && el("p.aside", "No house rule is switched on."),
      ),
      section(
        "The basic rules",
        tables.filter(([, x]) => x !== true).map((x) => this.#table(...x)),
      ),
      section("More house rules", this.#catalogue(fitting.filter((each) => !on.includes(each)))),
    ]);
    if (!isNew) return;
    for (const summary of this.#groups.querySelectorAll("summary"))
      summary.parentNode.open = open.includes(titleIn(summary));
    if (this.#search.value) this.#filter();
    this.mark(...(this.marks ?? []));
  }

  /** Show an error and warnings beside their fields, in place of those that were there. */
  mark(error, warnings = []) {
    this.marks = [error, warnings];
    this.node.querySelectorAll(".problem, .warning").forEach((node) => node.remove());
    this.node.querySelectorAll("[aria-invalid]").forEach((x) => x.removeAttribute("aria-invalid"));
    for (const { key, words } of warnings) this.#nodeOf(key)?.append(el("p.warning", words));
    const node = this.#nodeOf(error?.key);
    if (!node) return;
    const id = newId();
    node.append(el("p.problem", { id }, error.words));
    $("input, select", node)?.setAttribute("aria-invalid", "true");
    $("input, select", node)?.setAttribute("aria-errormessage", id);
  }

  /** Bring the field for a key into sight, if there is one. */
  goTo(key) {
    const node = this.#nodeOf(key);
    if (!node) return false;
    this.#search.value = "";
    this.#filter();
    for (let fold = node; (fold = fold.closest("details")); fold = fold.parentNode)
      fold.open = true;
    $("input, select", node)?.focus({ preventScroll: true });
    node.scrollIntoView({ block: "center" });
    return true;
  }

  #nodeOf(key) {
    for (const parts = key?.split(".") ?? []; parts.length; parts.pop()) {
      const node = $(`[data-option="${CSS.escape(parts.join("."))}"]`, this.node);
      if (node) return node;
    }
  }

  #isOn(name) {
    const table = this.value(["plugins", name]);
    return table !== undefined && table.enabled !== false;
  }

  #table(name, schema) {
    const place = { key: [name], form: this };
    const changed = el("small");
    kept(changed, () => {
      const keys = Object.keys(schema.properties ?? {}).map((each) => [name, each]);
      const count = keys.filter((x) => !isSame(this.value(x), this.based(x) ?? this.value(x)));
      fill(changed, count.length > 0 && ` ${count.length} changed`);
    });
    const isTable = schema.additionalProperties === false;
    const fields = isTable ? fieldsOf(schema, place) : field(schema, place);
    return el(
      "details.group",
      { "data-option": name },
      el("summary", label(name), changed),
      el(".fields.found", fields),
    );
  }

  #catalogue(rules) {
    const parts = [...new Set(rules.map(([, schema]) => schema["x-part"]))];
    return parts.map((part) => {
      const own = rules.filter(([, schema]) => schema["x-part"] === part);
      return el(
        "details.group",
        el("summary", PARTS[part] ?? label(part), el("small", ` ${own.length}`)),
        el(
          ".switches",
          own.map((each) => this.#houseRule(...each)),
        ),
      );
    });
  }

  #houseRule(name, schema) {
    const place = inside({ key: ["plugins"], form: this }, name);
    const properties = { ...schema.properties };
    delete properties.enabled;
    const id = newId();
    const onchange = () => this.change(place.key, tick.checked);
    const tick = el("input", { type: "checkbox", "aria-describedby": id, onchange });
    const options = el(".fields");
    const node = el(
      ".switch",
      { "data-option": place.key.join(".") },
      el("label", tick, el("b", label(name))),
      help(schema.description, id),
      options,
    );
    return kept(node, () => {
      tick.checked = this.#isOn(name);
      redraw(options, tick.checked, () => tick.checked && fieldsOf({ properties }, place));
    });
  }

  async #filter() {
    const words = this.#search.value.trim();
    if (!words) return this.#showFound(words);
    const found = await call("search", { words, variant: this.variant }).catch((error) => error);
    if (words !== this.#search.value.trim()) return;
    if (found instanceof Error) fill(this.#found, found.message);
    else this.#showFound(words, found);
  }

  #showFound(words, { keys = [], recipes } = {}) {
    const hits = keys.map((key) => this.#nodeOf(key)).filter(Boolean);
    const hasHit = (node) => hits.some((each) => node.contains(each));
    const all = [...this.#groups.querySelectorAll(".switch, .found > *")];
    for (const node of [...all, ...this.#groups.querySelectorAll(".group, section")])
      node.hidden = !!words && !hasHit(node);
    for (const node of this.#groups.querySelectorAll(".group, .inner")) node.open = hasHit(node);
    const others = words ? this.alsoFind(words, recipes) : [];
    fill(this.#elsewhere, others);
    const total = all.filter(hasHit).length + others.length;
    const count = total ? `${total} found.` : "Nothing in this game has those words.";
    fill(this.#found, !!words && count);
  }
}

const section = (title, ...content) => el("section", el("h3.part", title), content);
const titleIn = (summary) => `${summary.parentNode.dataset.option} ${summary.firstChild.data}`;
