// A key for each card of the deck, which is tapped once for each copy that is wanted.

import { face } from "./cards.js";
import { button, el } from "./dom.js";
import { nameOf } from "./look.js";

/**
 * `cards` are the deck's, and `given` are held at first. `heard` has `changed()`, and `full()` for a
 * tap on one more card than the `most`.
 */
export function cardKeys({ cards, copies, most = Infinity }, given, heard) {
  const counts = new Map();
  const held = () => [...counts].flatMap(([card, count]) => Array(count).fill(card));

  function key(card) {
    const badge = el("span.badge", { "aria-hidden": "true" });
    const tap = () => {
      const now = counts.get(card);
      if (!now && held().length >= most) return heard.full();
      node.hold(now < copies && held().length < most ? now + 1 : 0);
      heard.changed();
    };
    const node = button([face(card), badge], tap, "key");
    node.hold = (count) => {
      counts.set(card, count);
      badge.textContent = count || "";
      node.ariaLabel = `${nameOf(card)}: ${count} held`;
    };
    node.hold(given.filter((each) => each === card).length);
    return node;
  }

  const keys = cards.map(key);
  const clear = () => {
    keys.forEach((each) => each.hold(0));
    heard.changed();
  };
  const node = [
    el("p.aside", "Tap a card for each copy, and once more to take it out."),
    el(".keys", { "--ranks": cards.length / 4 }, keys),
  ];
  return { node, held, clear };
}
