// The card of one own rule: its sentence, its condition, and its effect with what goes with that.

import { $, button, confirmFirst, el, fill, redraw, select } from "./dom.js";
import { help, newId } from "./fields.js";
import { inExpression, inWord } from "./rule_names.js";
import { CAVEATS, aboutKey, choiceName, effectName, keyTitle, moments } from "./rule_words.js";
import { withSuggestions } from "./suggestions.js";
import { label } from "./words.js";

const AS_TYPED = { autocapitalize: "off", autocomplete: "off", autocorrect: "off" };

/** The values of a key that has only a few. */
const choicesOf = ({ anyOf = [] }) =>
  anyOf.flatMap((each) => each.enum ?? (each.type === "boolean" ? [true, false] : []));

export class RuleCard {
  /** Each key's field, which stays when it is hidden, and so keeps what was typed in it. */
  #fields = new Map();
  #effect = el("select", { onchange: () => this.#changeEffect(this.#effect.value) });
  #more = el(".fields");
  #tool = el(".buttons");
  #note = el("p.aside");

  /** `host` has the `table` that `rule_names.js` takes, `change` and `askName`. */
  constructor(name, host) {
    Object.assign(this, { name, host, schema: host.table.schema });
    this.effects = this.schema["x-effects"];
    const choices = Object.keys(this.effects).map((x) => el("option", { value: x }, effectName(x)));
    fill(this.#effect, choices);
    this.body = el(
      "fieldset.plain",
      this.#field("says").node,
      this.#field("when").node,
      titled("What it does", this.#effect),
      this.#more,
      this.#note,
    );
    this.node = el(
      "section.rule-card",
      { "aria-label": label(name), tabindex: -1 },
      el("h3", label(name)),
      this.body,
      this.#tool,
    );
  }

  get effect() {
    return Object.keys(this.keys).find((key) => Object.hasOwn(this.effects, key));
  }

  show({ keys, is_inherited: isInherited }) {
    Object.assign(this, { keys: { ...keys }, isInherited });
    this.#arrange();
  }

  unmark() {
    for (const { node } of [this, ...this.#fields.values()]) {
      node.querySelectorAll(".problem, .warning").forEach((each) => each.remove());
      $("[aria-invalid]", node)?.removeAttribute("aria-invalid");
    }
  }

  /** Put a `problem` or a `warning` beside the field of a key. */
  mark(kind, key, words) {
    const field = this.#inSight(key);
    const isEmpty = kind === "problem" && field?.control.value === "";
    const told = isEmpty ? (field.control.options ? "Choose one." : "Fill this in.") : words;
    const id = newId();
    (field?.node ?? this.node).append(el(`p.${kind}`, { id }, told));
    if (kind !== "problem") return;
    field?.control.setAttribute("aria-invalid", "true");
    field?.control.setAttribute("aria-errormessage", id);
  }

  goTo(key) {
    const field = this.#inSight(key);
    (field?.control ?? this.node).focus({ preventScroll: true });
    (field?.node ?? this.node).scrollIntoView({ block: field ? "center" : "start" });
  }

  #inSight(key) {
    const field = this.#fields.get(key);
    return field && this.node.contains(field.node) && !field.node.hidden ? field : undefined;
  }

  #takesCondition(effect) {
    return Object.values(this.schema["x-names"]).some((name) => name.effects.includes(effect));
  }

  #arrange() {
    const { effect, keys, isInherited } = this;
    const isOn = keys.enabled !== false;
    const hasOneValue = choicesOf(this.#about(effect) ?? {}).length === 1;
    const shown = effect ? [...(hasOneValue ? [] : [effect]), ...this.effects[effect].keys] : [];
    this.#effect.value = effect ?? "";
    this.#effect.disabled = isInherited; // A file cannot take out a key that it inherits.
    this.body.disabled = !isOn;
    this.#field("when").node.hidden = !!effect && !this.#takesCondition(effect) && !keys.when;
    redraw(this.#more, shown, () => shown.map((key) => this.#field(key).node));
    for (const key of this.#fields.keys()) this.#inSight(key)?.refresh();
    fill(this.#note, CAVEATS[effect]);
    redraw(this.#tool, [isOn, isInherited], () => [
      (isInherited || !isOn) && this.#switch(isOn),
      !isInherited && this.#tools(),
    ]);
  }

  #switch(isOn) {
    const onchange = ({ target }) => this.host.change([this.name], target.checked);
    const tick = el("input", { type: "checkbox", checked: isOn, onchange, "data-key": "on" });
    return el("label.chip", tick, "Switched on");
  }

  #tools() {
    const title = label(this.name);
    const remove = () => this.host.change([this.name], null, true);
    const ask = () =>
      confirmFirst(`Remove “${title}”?`, el("p", `${this.keys.says ?? ""}`), "Remove", remove);
    const tool = (verb, act) => button(verb, act, "quiet", { "aria-label": `${verb} ${title}` });
    return [tool("Rename", () => this.host.askName(this.name)), tool("Remove", ask)];
  }

  #set(key, value) {
    if (value === this.keys[key]) return;
    if (value === undefined) delete this.keys[key];
    else this.keys[key] = value;
    this.host.change([this.name, key], value);
  }

  /** An empty value holds the new effect's place in the text until it is filled in. */
  #changeEffect(effect) {
    const stays = ["says", "when", "enabled", ...this.effects[effect].keys];
    const choices = choicesOf(this.#about(effect));
    const earlier = this.#field(effect).read();
    for (const key of Object.keys(this.keys)) if (!stays.includes(key)) this.#set(key, undefined);
    this.#set("when", this.#takesCondition(effect) ? this.#field("when").read() : undefined);
    this.#set(effect, choices.length === 1 ? choices[0] : (earlier ?? ""));
    this.#arrange();
  }

  #about(key) {
    return this.schema.additionalProperties.properties[key];
  }

  #field(key) {
    if (this.#fields.has(key)) return this.#fields.get(key);
    const isChoice = key === "at" || (key !== "when" && choicesOf(this.#about(key)).length > 0);
    const field = isChoice ? this.#choice(key) : this.#box(key);
    const isNeeded = key === "says" || Object.hasOwn(this.effects, key);
    const save = () => this.#set(key, field.read() ?? (isNeeded ? "" : undefined));
    field.control.addEventListener("input", save);
    const about = aboutKey(key, this.#about(key));
    field.node = titled(keyTitle(key), field.control, about, field.whole);
    this.#fields.set(key, field);
    return field;
  }

  #choice(key) {
    const control = select([], undefined, {});
    const values = ["", ...choicesOf(this.#about(key))];
    let options = [];
    const refresh = () => {
      const value = this.keys[key] ?? "";
      options =
        key === "at"
          ? moments(this.effect, this.host.table.terms.phases)
          : values.map((each) => [each, choiceName(key, each)]);
      if (!options.some(([each]) => each === value)) options.push([value, label(value)]);
      redraw(control, options, () =>
        options.map(([x, words]) => el("option", { value: `${x}` }, words)),
      );
      control.value = value;
    };
    const read = () => (control.value ? options[control.selectedIndex][0] : undefined);
    return { control, refresh, read };
  }

  #box(key) {
    const isAmount = this.effects[key]?.has_amount;
    const isExpression = key === "when" || isAmount;
    const control = el(isExpression || key === "says" ? "textarea" : "input", {
      rows: isAmount ? 1 : 2,
      placeholder: key === "when" && "Always",
      ...(key !== "says" && { ...AS_TYPED, spellcheck: "false" }),
    });
    const find = (...sides) =>
      isExpression
        ? inExpression(this.host.table, this.effect ?? "add", key === "when", ...sides)
        : inWord(this.host.table, key, ...sides);
    const refresh = () => {
      if (control !== document.activeElement) control.value = this.keys[key] ?? "";
    };
    const read = () => {
      const text = control.value.replace(/\s+/g, " ").trim();
      return isAmount && /^-?(0|[1-9]\d{0,8})$/.test(text) ? Number(text) : text || undefined;
    };
    return {
      control,
      refresh,
      read,
      whole: key === "says" ? control : withSuggestions(control, find),
    };
  }
}

function titled(title, control, about, whole = control) {
  control.id = newId();
  if (about) control.setAttribute("aria-describedby", `${control.id}-help`);
  const words = help(about, `${control.id}-help`);
  return el(".field", el("label", { for: control.id }, title), whole, words || null);
}
