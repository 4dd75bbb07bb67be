// Tap in a hand, and see its meld.

import { SUITS, face, nameOf, sign } from "./cards.js";
import { button, dialog, el, fill } from "./dom.js";
import { meldFigure } from "./panels.js";
import { capital, counted } from "./words.js";

/** A radio button for each suit. */
export function suitPicker(chosen, onchange) {
  const radio = ([suit, word]) =>
    el(
      "label.chip",
      el("input", {
        type: "radio",
        name: "trump",
        value: suit,
        checked: suit === chosen,
        onchange,
      }),
      sign(suit),
      el("span.word", capital(word)),
    );
  return el(
    "fieldset.plain",
    el("legend", "Trump"),
    el(".chips.suits", Object.entries(SUITS).map(radio)),
  );
}

/** `use`, if there is one, is called with the total and the trump. */
export function countMeld({ table, sheet }, { title = "Count a hand", trump, use } = {}) {
  const { cards, copies, hand_size: most } = sheet.form;
  const held = new Map();
  const result = el(".count", { role: "status" });
  const problem = el("p.problem", { role: "alert" });
  let [total, asked] = [null, 0];
  const hand = () => [...held].flatMap(([card, count]) => Array(count).fill(card));

  async function count() {
    const mine = ++asked;
    total = null;
    try {
      const found = await table.ask("count", {
        cards: hand(),
        trump: form.elements.trump.value || null,
      });
      if (mine !== asked) return;
      total = found.total;
      const meld = (each) => meldFigure(each.name, each.cards, each.value);
      const unsure = !form.elements.trump.value && ". Choose trump, or a run will be missed";
      fill(
        result,
        el("p", el("b", `Meld ${total}`), ` with ${counted(hand().length, "card")}`, unsure),
        el(".shown", found.melds.map(meld)),
      );
      fill(problem);
    } catch (error) {
      if (mine === asked) fill(problem, error.message);
    }
  }

  function key(card) {
    const badge = el("span.badge", { "aria-hidden": "true" });
    const node = button(
      [face(card), badge],
      () => {
        const now = held.get(card) ?? 0;
        if (!now && hand().length >= most)
          return fill(problem, `A hand has only ${most} cards. Take one out first.`);
        node.hold(now < copies && hand().length < most ? now + 1 : 0);
        count();
      },
      "key",
    );
    node.hold = (number) => {
      held.set(card, number);
      fill(badge, number || null);
      node.ariaLabel = `${nameOf(card)}: ${number} held`;
    };
    node.hold(0);
    return node;
  }

  const keys = cards.map(key);
  const clear = () => {
    keys.forEach((node) => node.hold(0));
    count();
  };
  const onsubmit = async (event) => {
    event.preventDefault();
    if (total === null) await count();
    if (total === null || !node.open || !use) return;
    node.close();
    use(total, form.elements.trump.value);
  };
  const form = el(
    "form",
    { onsubmit },
    suitPicker(trump, count),
    el("p.aside", "Tap a card for each copy, and once more to take it out."),
    el(".keys", { "--ranks": cards.length / 4 }, keys),
    result,
    el(".buttons", problem, use && el("button.main", "Add to the meld"), button("Clear", clear)),
  );
  const node = dialog(title, form, "counter");
  count();
}
