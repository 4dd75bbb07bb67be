// The first page's section for a table's own rules: a card for each, and a deal to try them on.

import { $, button, dialog, el, fill } from "./dom.js";
import { asName, freeName, renaming, takenNames } from "./fitting.js";
import { askForRule, nameForm, recipesNamed } from "./recipes.js";
import { RuleCard } from "./rule_card.js";
import { hasWords, label } from "./words.js";

const NO_TERMS = { melds: {}, words: [], verbs: [], facts: {}, phases: [], plugins: [] };
// The page's summary says why the rules could not be read or sent.
const toldElsewhere = () => {};

export class OwnRules {
  #cards = new Map();
  #list = el(".rule-cards");
  #adder = button("Add a rule", () => this.#add(), "main");

  /** `fold` holds a fieldset to fill. `titleOfGame` is given the name of a variant or a preset. */
  constructor(fold, { offer, drafts, titleOfGame }) {
    Object.assign(this, { fold, drafts, node: $("fieldset", fold) });
    const { fits, schema } = offer;
    this.table = { schema: schema.properties.rule, fits, titleOfGame, rules: {}, terms: NO_TERMS };
    fill(this.node, this.#list, this.#adder);
    // Enter means that a field is done, and not that the cards are dealt.
    fold.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && event.target.matches("input, textarea")) event.preventDefault();
    });
  }

  change(key, value, remove) {
    this.drafts.change(["rule", ...key], value, remove);
    if (!remove) return;
    this.#cards.get(key[0]).node.remove();
    this.#cards.delete(key[0]);
    this.#adder.focus();
  }

  askName(old) {
    const rename = (wanted) => {
      node.close();
      if (!wanted || wanted === asName(old)) return;
      const name = freeName(wanted, takenNames(this.table));
      const make = () => this.#make({ changes: renaming(old, name, this.table), added: [name] });
      this.drafts.settle().then(make, toldElsewhere);
    };
    const node = dialog("Rename the rule", nameForm(label(old), "Rename", rename), "small");
    $("input", node).select();
  }

  /** Other rules have been chosen, so what the cards remember is not about them. */
  forget() {
    this.#cards.clear();
  }

  show({ own_rules: rules, terms, given }) {
    const game = given.extends ?? given.variant;
    Object.assign(this.table, { rules, game, terms: terms ?? NO_TERMS });
    const cardOf = (name) => [name, this.#cards.get(name) ?? new RuleCard(name, this)];
    this.#cards = new Map(Object.keys(rules).map(cardOf));
    for (const [name, card] of this.#cards) card.show(rules[name]);
    const [nodes, old] = [[...this.#cards.values()].map((x) => x.node), this.#list.children];
    // A card that is put in again loses the focus.
    if (nodes.length !== old.length || nodes.some((node, place) => node !== old[place]))
      fill(this.#list, nodes);
    fill($("summary small", this.fold), nodes.length || null);
  }

  /** Show an error and warnings beside their fields, in place of those that were there. */
  mark(error, warnings) {
    for (const card of this.#cards.values()) card.unmark();
    const put = (kind, { key, beside, words }) => {
      const [card, field] = this.#placeOf(key);
      card?.mark(kind, field, beside ?? words);
    };
    for (const each of warnings) put("warning", each);
    if (error) put("problem", error);
  }

  /** Bring the field for a key into sight, if there is one. */
  goTo(key) {
    const [card, field] = this.#placeOf(key);
    if (!card || this.node.disabled) return false;
    this.fold.open = true;
    card.goTo(field);
    return true;
  }

  /** A button for each own rule and each recipe that has the words of a search. */
  found(search, recipes) {
    const own = Object.entries(this.table.rules).filter(([name, { keys }]) =>
      hasWords(`${name} ${Object.values(keys).join(" ")}`, search),
    );
    const toRule = ([name, { keys }]) =>
      button(`Your rule: ${keys.says || label(name)}`, () => this.goTo(`rule.${name}`), "recipe");
    const toRecipe = ([, { title }]) =>
      button(`Recipe: ${title}`, () => this.#add(title), "recipe");
    return [...own.map(toRule), ...recipesNamed(recipes, this.table.schema).map(toRecipe)];
  }

  #placeOf(key) {
    const [table, name, field] = key?.split(".") ?? [];
    const isIt = (each) => asName(each) === asName(name ?? "");
    return table === "rule" ? [this.#cards.get([...this.#cards.keys()].find(isIt)), field] : [];
  }

  #make({ changes, added }) {
    this.node.disabled = true; // The cards are out of date until the reply comes.
    for (const change of changes) this.drafts.change(...change);
    this.drafts.settle().then(() => this.goTo(`rule.${added[0]}`), toldElsewhere);
  }

  #add(search) {
    const add = (addition) => this.#make(addition);
    // A recipe is fitted to the rules as they are once every change has been made.
    const ask = () => $("dialog.recipes") || askForRule(this.table, add, search);
    this.drafts.settle().then(ask, toldElsewhere);
  }
}
