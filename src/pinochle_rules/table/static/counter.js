// Tap in a hand, and see its meld.

import { chips, labelled } from "./boxes.js";
import { face } from "./cards.js";
import { button, dialog, el, fill, select, showProblem } from "./dom.js";
import { SUIT_LETTERS, nameOf, suitName } from "./look.js";
import { meldFigure } from "./panels.js";
import { sign } from "./signs.js";
import { capital, counted } from "./words.js";

export function suitPicker(chosen, onchange) {
  const option = (suit) => [suit, [sign(suit), el("span", capital(suitName(suit)))]];
  const none = [null, el("span", "None")];
  return chips("Trump", [...SUIT_LETTERS.map(option), none], chosen ?? null, onchange, "suits");
}

// A hand that was tapped in and not used is still there when its form is opened again.
const unused = new Map();

/** `use` is called with the cards, the trump and, if it `asksWhose`, the seat. */
export function countMeld(
  { table, sheet },
  { title, key: whoseKey, cards: old = [], trump = null, use, asksWhose },
) {
  const { cards, copies, hand_size: most } = sheet.form;
  const [held, given] = [new Map(), unused.get(whoseKey) ?? old];
  const result = el(".count", { role: "status" });
  const problem = el("p.problem", { role: "alert" });
  let asked = 0;
  const hand = () => [...held].flatMap(([card, count]) => Array(count).fill(card));

  async function count() {
    const mine = ++asked;
    if (mine > 1) unused.set(whoseKey, hand());
    try {
      const found = await table.ask("count", { cards: hand(), trump });
      if (mine !== asked) return;
      const meld = (each) => meldFigure(each.name, each.cards, each.value);
      const unsure = !trump && ". Choose trump, or a run will be missed";
      fill(
        result,
        el("p", el("b", `Meld ${found.total}`), ` with ${counted(hand().length, "card")}`, unsure),
        el(".shown", found.melds.map(meld)),
      );
      showProblem(problem);
    } catch (error) {
      if (mine === asked) showProblem(problem, error);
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
    node.hold(given.filter((each) => each === card).length);
    return node;
  }

  const keys = cards.map(key);
  const clear = () => {
    keys.forEach((node) => node.hold(0));
    count();
  };
  const whose = select([...sheet.names.entries()], 0, {});
  const onsubmit = (event) => {
    event.preventDefault();
    if (!use || !node.open) return;
    node.close();
    unused.delete(whoseKey);
    use(hand(), trump, +whose.value);
  };
  const pick = (suit) => {
    trump = suit;
    count();
  };
  const form = el(
    "form",
    { onsubmit },
    use && asksWhose && labelled("Whose hand is it?", whose),
    suitPicker(trump, pick),
    el("p.aside", "Tap a card for each copy, and once more to take it out."),
    el(".keys", { "--ranks": cards.length / 4 }, keys),
    result,
    el(".buttons", problem, use && el("button.main", "Use this meld"), button("Clear", clear)),
  );
  const node = dialog(title, form, "counter");
  count();
}
