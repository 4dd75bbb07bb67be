// A table's custom melds on the first page. Each is made by tapping its cards and giving its value.

import { labelled, mistake, numberBox } from "./boxes.js";
import { spread } from "./cards.js";
import { $, button, dialog, el, fill, select, showProblem } from "./dom.js";
import { asName } from "./fitting.js";
import { cardKeys } from "./keys.js";
import { SUIT_LETTERS } from "./look.js";
import { counted, label, named, spaced } from "./words.js";

const SUITS = { any: "in any suit", trump: "in trump", plain: "in any suit but trump" };
// Rules that cannot be played do not tell their deck, or their melds.
const ANY_TABLE = {
  cards: SUIT_LETTERS.flatMap((suit) => [..."ATKQJ987"].map((rank) => rank + suit)),
  copies: 4,
  meld_kinds: {},
};

/** A row's cards, with its ranks shown in spades. The text of the rules may have anything. */
function cardsOf({ cards, ranks }) {
  const text = String(ranks ?? cards ?? "")
    .toUpperCase()
    .replaceAll("10", "T");
  if (ranks) return (text.match(/[ATKQJ987]/g) ?? []).map((rank) => `${rank}S`);
  return text.match(/[ATKQJ987][SHDC]/g) ?? [];
}

/** The list of the melds at a `place` of the form, with the buttons that change it. */
export function customMelds(place, names) {
  const { form } = place;
  const add = button("Add a meld", () => askMeld(place, names), "", { "data-key": "add a meld" });
  const item = (name) => {
    const key = [...place.key, name];
    const row = form.value(key);
    const remove = () => {
      form.change(key, null, true);
      add.focus();
    };
    const worth = Number.isInteger(row.value) && counted(row.value, "point");
    const more = (verb) => ({ "aria-label": `${verb} ${spaced(name)}`, "data-key": verb + name });
    return el(
      ".custom-meld",
      { "data-option": key.join(".") },
      el("p", el("b", named(name)), " ", [worth, SUITS[row.suit]].filter(Boolean).join(", ")),
      cardsOf(row).length > 0 && el(".shown", spread(cardsOf(row))),
      el(
        ".buttons",
        button("Change", () => askMeld(place, names, name), "", more("Change")),
        button("Remove", remove, "quiet", more("Remove")),
      ),
    );
  };
  return [names.map(item), el(".buttons", add)];
}

/** `old` is the name of the meld to change, among the `names` that there are. */
function askMeld({ key, form }, names, old) {
  const row = old ? form.value([...key, old]) : {};
  const { cards, copies, meld_kinds: kinds } = form.reply.form ?? ANY_TABLE;
  const given = cardsOf(row);
  const deck = given.every((card) => cards.includes(card)) ? cards : ANY_TABLE.cards;
  const keys = cardKeys({ cards: deck, copies }, given, { changed: arrange });
  const name = el("input", { value: old && label(old), autocomplete: "off" });
  const value = numberBox("Value", row.value);
  const suits = Object.entries(SUITS).map(([suit, words]) => [suit, `These ranks, ${words}`]);
  const suit = select([["", "Just these cards"], ...suits], row.suit, {});
  const suitField = labelled("It is made of", suit);
  const kind = select(kindsFor(old, row, kinds), row.kind, { onchange: arrange });
  const [rivals, problem] = [el("small"), el("p.problem", { role: "alert" })];
  const isOneSuit = () => new Set(keys.held().map((card) => card[1])).size === 1;

  function arrange() {
    suitField.hidden = !isOneSuit();
    const others = kinds[kind.value]?.filter((each) => each !== old) ?? [];
    const shared = `A card counts in this or in one of these, not in both: ${others.map(named).join(", ")}.`;
    fill(rivals, others.length ? shared : "Its cards count in other melds too.");
    showProblem(problem);
  }

  /** A meld that shares its cards with every other is of a kind of its own. */
  function ownKind(called) {
    let free = called;
    while (Object.hasOwn(kinds, free)) free = `own_${free}`;
    return free;
  }

  function read() {
    const [held, called] = [keys.held(), asName(name.value)];
    if (!held.length) throw mistake($(".key", node), "Tap the cards that make the meld.");
    if (!called) throw mistake(name, "Give the meld a name.");
    if (called !== old && [...names, "inherit"].includes(called))
      throw mistake(name, "That name is taken. Give another.");
    if (value.read() === null) throw mistake(value, "Give its value.");
    const shape =
      isOneSuit() && suit.value
        ? { ranks: held.map(([rank]) => rank).join(" "), suit: suit.value }
        : { cards: held.join(" ") };
    return [called, { kind: kind.value || ownKind(called), value: value.read(), ...shape }];
  }

  function write(called, meld) {
    // A key at a time keeps the comments of the text.
    if (called === old && !meld.ranks === !row.ranks) {
      for (const [part, each] of Object.entries(meld))
        if (each !== row[part]) form.change([...key, old, part], each);
      return;
    }
    if (old && called !== old) form.change([...key, old], null, true);
    form.change([...key, called], meld);
  }

  const onsubmit = (event) => {
    event.preventDefault();
    try {
      write(...read());
      node.close();
    } catch (error) {
      showProblem(problem, error);
      error.control?.focus();
    }
  };
  const kindField = labelled("Beside other melds", kind);
  kindField.append(rivals);
  const content = el(
    "form",
    { onsubmit, oninput: () => showProblem(problem) },
    keys.node,
    el(".name-and-value", labelled("Name", name), labelled("Value", value)),
    suitField,
    kindField,
    el(".buttons", problem, el("button.main", old ? "Change the meld" : "Add the meld")),
  );
  const node = dialog(old ? named(old) : "A meld of your own", content, "counter");
  arrange();
}

/** The choices of a meld's kind. The first is a kind that no other meld has. */
function kindsFor(name, { kind: own }, kinds) {
  const shared = Object.keys(kinds).filter((kind) => kinds[kind].some((each) => each !== name));
  const isAlone = typeof own === "string" && kinds[own]?.every((each) => each === name);
  if (own && !isAlone && !shared.includes(own)) shared.push(own);
  return [
    [isAlone ? own : "", "It scores on top of them"],
    ...shared.map((kind) => [kind, `It is of the kind “${spaced(kind)}”`]),
  ];
}
