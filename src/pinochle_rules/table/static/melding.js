// The score keeper's step for meld: a box for each player, which tapping in the hand can fill.

import { labelled, mistake, numberBox } from "./boxes.js";
import { countMeld } from "./counter.js";
import { button, el, fill, select } from "./dom.js";
import { colour } from "./scores.js";
import { named, sideNames, sum } from "./words.js";

/**
 * It changes `deal.seats` in place. `host` has a `key`, `isIn(seat)`, `setTrump(suit)` and `changed()`.
 */
export function askMeld(page, deal, host) {
  const { names, sides, form: asks } = page.sheet;
  const boxes = names.map((name, seat) => numberBox(`Meld for ${name}`, deal.seats[seat].meld));
  const [lists, totals] = [names.map(() => el(".named")), sides.map(() => el("b"))];

  /** A hand that was tapped in is counted again, as trump may have changed. */
  async function recount() {
    const { trump } = deal;
    for (const [seat, own] of deal.seats.entries()) {
      const { cards } = own;
      const found = cards.length > 0 && (await page.table.ask("count", { cards, trump }));
      if (!found || deal.trump !== trump || own.cards !== cards) continue;
      const melds = found.melds.map((each) => each.name);
      if (own.meld === found.total && `${own.melds}` === `${melds}`) continue;
      Object.assign(own, { meld: found.total, melds });
      boxes[seat].value = found.total;
      host.changed();
    }
  }

  function use(seat, cards, trump) {
    Object.assign(deal.seats[seat], { cards, melds: [], meld: 0 });
    boxes[seat].value = 0;
    host.setTrump(trump);
  }

  function rename(seat, melds) {
    const own = deal.seats[seat];
    const worth = (some) => sum(some.map((name) => asks.melds[name] ?? 0));
    // A figure that was typed stays, as one meld may take cards from another.
    if (!own.meld || own.meld === worth(own.melds)) boxes[seat].value = own.meld = worth(melds);
    Object.assign(own, { melds, cards: [] });
    host.changed();
  }

  function player(seat) {
    const own = deal.seats[seat];
    boxes[seat].oninput = () =>
      Object.assign(own, {
        meld: boxes[seat].typed(),
        cards: [],
        melds: asks.has_melds ? own.melds : [],
      });
    const count = () =>
      countMeld(page, {
        title: `${names[seat]}'s hand`,
        key: `${host.key} ${seat}`,
        cards: own.cards,
        trump: deal.trump,
        use: (cards, trump) => use(seat, cards, trump),
      });
    const more = { "aria-label": `Count the hand of ${names[seat]}` };
    const melds = [
      ["", "Add a meld by name…"],
      ...Object.keys(asks.melds).map((x) => [x, named(x)]),
    ];
    const add = select(melds, "", {
      "aria-label": `Add a meld by name for ${names[seat]}`,
      onchange: () => {
        if (add.value) rename(seat, [...own.melds, add.value].slice(0, 32));
        add.value = "";
      },
    });
    return el(
      ".melder-row",
      labelled(el("bdi", names[seat]), boxes[seat]),
      button("Count", count, "", more),
      lists[seat],
      asks.has_melds && add,
    );
  }

  const rows = names.map((_, seat) => player(seat));
  const groups = sides.map((seats, side) =>
    el(
      `.side.${colour(side)}`,
      seats.map((seat) => rows[seat]),
      seats.length > 1 &&
        el("p.together", el("bdi", sideNames(page.sheet)[side]), ": ", totals[side]),
    ),
  );
  const ofSide = (side) => sides[side].filter(host.isIn).map((seat) => deal.seats[seat]);

  function show() {
    rows.forEach((row, seat) => (row.hidden = !host.isIn(seat)));
    sides.forEach((_, side) => {
      groups[side].hidden = !ofSide(side).length;
      fill(totals[side], sum(ofSide(side).map((own) => own.meld ?? 0)));
    });
    deal.seats.forEach(({ melds }, seat) => {
      const remove = (name, place) =>
        button(
          `${named(name)} ×`,
          () => {
            rename(seat, melds.toSpliced(place, 1));
            boxes[seat].focus();
          },
          "quiet",
          {
            "aria-label": `Take ${named(name)} from ${names[seat]}`,
          },
        );
      fill(lists[seat], asks.has_melds ? melds.map(remove) : melds.map(named).join(", "));
    });
  }

  function read() {
    for (const [seat, { melds, cards }] of deal.seats.entries()) {
      const figure = host.isIn(seat) ? (boxes[seat].read() ?? 0) : Infinity;
      const best = !cards.length && melds.find((name) => asks.melds[name] > figure);
      if (best)
        throw mistake(
          boxes[seat],
          `${named(best)} alone is ${asks.melds[best]}. Give all of the meld.`,
        );
    }
    const meld = sides.map((_, side) => sum(ofSide(side).map((own) => own.meld ?? 0)));
    const melds = sides.map((_, side) => (meld[side] ? ofSide(side).flatMap((x) => x.melds) : []));
    return { meld, melds };
  }

  const note = "These rules go by melds' names too. Count each hand, or add its melds by name.";
  return { node: [asks.has_melds && el("p.aside", note), groups], show, read, recount, use };
}
