// The score keeper's step for meld: a box for each player, which tapping in the hand can fill.

import { labelled, mistake, numberBox } from "./boxes.js";
import { countMeld } from "./counter.js";
import { button, el, fill, redraw, select } from "./dom.js";
import { colour } from "./scores.js";
import { named, sideNames, sum } from "./words.js";

const MOST_NAMES = 32;
const asLaid = (cards, { total, melds }) => ({
  cards,
  meld: total,
  melds: melds.map((x) => x.name),
});

/**
 * It changes `deal.seats` in place. `host` has a `key`, `mayMeld(seat)`, `setTrump(suit)` and
 * `changed()`.
 */
export function askMeld(page, deal, host) {
  const { names, sides, form: asks } = page.sheet;
  const boxes = names.map((name, seat) => numberBox(`Meld for ${name}`, deal.seats[seat].meld));
  const [lists, totals] = [names.map(() => el(".named")), sides.map(() => el("b"))];
  const notes = names.map(() => el("small.meld-note", { role: "status" }));
  // One meld may take cards from another, so the server says what several come to.
  const together = new Map();
  const faceValue = (melds) => sum(melds.map((name) => asks.melds[name] ?? 0));
  const worth = (melds) => together.get(`${melds}`) ?? faceValue(melds);
  // By seat: the cards and trump that were last counted, and a figure that its names have made.
  const [counted, derived] = [[], []];

  function setMeld(seat, values) {
    Object.assign(deal.seats[seat], values);
    refresh();
    host.changed();
  }

  /** Ask the server for what is not known yet. Trump may have changed, or the line been down. */
  async function recount() {
    for (const [seat, own] of deal.seats.entries()) {
      if (own.cards.length) await countHand(seat);
      if (own.laid.length) await countLaid(seat);
      if (asks.has_melds && own.melds.length > 1) await countNames(seat);
    }
  }

  async function countHand(seat) {
    const now = () => `${deal.trump} ${deal.seats[seat].cards}`;
    const asked = now();
    if (counted[seat] === asked) return;
    const { cards } = deal.seats[seat];
    const found = await page.table.ask("count", { cards, trump: deal.trump });
    if (now() !== asked) return;
    counted[seat] = asked;
    setMeld(seat, { meld: found.total, melds: found.melds.map((each) => each.name) });
  }

  async function countLaid(seat) {
    const own = deal.seats[seat];
    const now = () => JSON.stringify([deal.trump, own.laid.map((each) => each.cards)]);
    const asked = now();
    if (counted[seat] === asked) return;
    const count = async ({ cards }) =>
      asLaid(cards, await page.table.ask("count", { cards, trump: deal.trump }));
    const laid = await Promise.all(own.laid.map(count));
    if (now() !== asked) return;
    counted[seat] = asked;
    setLaid(seat, laid);
  }

  /** What was typed or named before the first of them stays. */
  function setLaid(seat, laid) {
    const own = deal.seats[seat];
    const [totalOf, namesOf] = [
      (all) => sum(all.map((x) => x.meld)),
      (all) => all.flatMap((x) => x.melds),
    ];
    const earlier = own.melds.slice(0, own.melds.length - namesOf(own.laid).length);
    const meld = (own.meld ?? 0) - totalOf(own.laid) + totalOf(laid);
    setMeld(seat, {
      meld,
      melds: [...earlier, ...namesOf(laid)].slice(0, MOST_NAMES),
      cards: [],
      laid,
    });
  }

  async function countNames(seat) {
    const own = deal.seats[seat];
    const { melds } = own;
    if (together.has(`${melds}`)) return;
    const { total } = await page.table.ask("count", { melds });
    if (together.has(`${melds}`)) return; // It was asked twice, and must be taken off only once.
    together.set(`${melds}`, total);
    if (derived[seat] === own.meld && `${own.melds}` === `${melds}`)
      own.meld = derived[seat] = own.meld - faceValue(melds) + worth(melds);
    setMeld(seat, {});
  }

  /** `found` is the count of the cards, if the line has let it through. */
  function use({ seat, cards, trump, found }) {
    if (asks.melds_add_up) {
      if (cards.length) setLaid(seat, [...deal.seats[seat].laid, asLaid(cards, found)]);
    } else {
      const melds = found?.melds.map((each) => each.name) ?? [];
      counted[seat] = found && `${trump ?? null} ${cards}`;
      setMeld(seat, { meld: found?.total ?? null, melds, cards });
    }
    host.setTrump(trump);
  }

  /** A typed figure stays while it has room for the names. Past that, its unnamed rest is added. */
  function rename(seat, melds) {
    const own = deal.seats[seat];
    const rest = (own.meld ?? 0) - worth(own.melds);
    const isOutgrown = own.melds.length > 0 && rest > 0 && worth(melds) > own.meld;
    const follows = !own.meld || rest === 0 || isOutgrown || derived[seat] === own.meld;
    const meld = follows ? worth(melds) + Math.max(rest, 0) : own.meld;
    derived[seat] = follows && meld;
    setMeld(seat, { meld, melds, cards: [], laid: [] });
    recount().catch(() => {}); // Saving asks again.
  }

  function player(seat) {
    const own = deal.seats[seat];
    boxes[seat].oninput = () => {
      const melds = asks.has_melds ? own.melds : [];
      Object.assign(own, { meld: boxes[seat].typed(), melds, cards: [], laid: [] });
      derived[seat] = false;
    };
    const count = () =>
      countMeld(page, {
        title: `${names[seat]}'s hand`,
        key: `${host.key} ${seat}`,
        seat,
        deal: () => deal,
        use,
      });
    const more = { "aria-label": `Count the hand of ${names[seat]}` };
    const melds = [
      ["", "Add a meld by name…"],
      ...Object.keys(asks.melds).map((x) => [x, named(x)]),
    ];
    const add = select(melds, "", {
      "aria-label": `Add a meld by name for ${names[seat]}`,
      onchange: () => {
        if (add.value) rename(seat, [...own.melds, add.value].slice(0, MOST_NAMES));
        add.value = "";
      },
    });
    const field = labelled(el("bdi", names[seat]), boxes[seat]);
    field.append(el(".buttons", boxes[seat], button("Count", count, "", more)));
    return el(".melder-row", field, lists[seat], notes[seat], asks.has_melds && add);
  }

  const rows = names.map((_, seat) => player(seat));
  const groups = sides.map((seats, side) =>
    el(
      `.side.${colour(side)}`,
      seats.map((seat) => rows[seat]),
      el("p.together", el("bdi", sideNames(page.sheet)[side]), ": ", totals[side]),
    ),
  );
  const ofSide = (side) => sides[side].filter(host.mayMeld).map((seat) => deal.seats[seat]);

  const refresh = () => boxes.forEach((box, seat) => box.set(deal.seats[seat].meld));

  function noteOn({ meld, melds, cards }) {
    if (cards.length) return meld === null && "It will be counted once the connection is back.";
    if (!asks.has_melds || (meld ?? 0) === worth(melds)) return false;
    if (!melds.length) return `None of the ${meld} is named.`;
    return `The names come to ${worth(melds)}, and the figure is ${meld ?? 0}.`;
  }

  function show() {
    rows.forEach((row, seat) => (row.hidden = !host.mayMeld(seat)));
    sides.forEach((_, side) => {
      groups[side].hidden = !ofSide(side).length;
      totals[side].parentNode.hidden = ofSide(side).length < 2;
      fill(totals[side], sum(ofSide(side).map((own) => own.meld ?? 0)));
    });
    deal.seats.forEach((own, seat) => {
      const { melds } = own;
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
      const takeBack = (each, place) => {
        const words = each.melds.map(named).join(", ") || "No meld";
        const more = { "aria-label": `Take ${words} from ${names[seat]}` };
        return button(
          `${words} ×`,
          () => setLaid(seat, own.laid.toSpliced(place, 1)),
          "quiet",
          more,
        );
      };
      redraw(lists[seat], [melds, own.laid], () => {
        if (asks.has_melds) return melds.map(remove);
        return own.laid.length ? own.laid.map(takeBack) : melds.map(named).join(", ");
      });
      redraw(notes[seat], noteOn(own), () => noteOn(own));
    });
  }

  function read() {
    for (const [seat, { melds, cards }] of deal.seats.entries()) {
      const figure = host.mayMeld(seat) ? (boxes[seat].read() ?? 0) : Infinity;
      if (cards.length || asks.melds_add_up) continue;
      const best = melds.find((name) => asks.melds[name] > figure);
      const least = best
        ? `${named(best)} alone is ${asks.melds[best]}.`
        : together.get(`${melds}`) > figure && `The named melds come to ${worth(melds)}.`;
      if (least) throw mistake(boxes[seat], `${least} Give all of the meld.`);
    }
    const meld = sides.map((_, side) => sum(ofSide(side).map((own) => own.meld ?? 0)));
    const melds = sides.map((_, side) => (meld[side] ? ofSide(side).flatMap((x) => x.melds) : []));
    return { meld, melds };
  }

  const about = [
    asks.melds_add_up && "Count each meld as it is laid, and it is added to the player's figure.",
    asks.has_melds &&
      "These rules go by melds' names too. Count each hand, or add its melds by name.",
  ].filter(Boolean);
  const node = [about.map((words) => el("p.aside", words)), groups];
  return { node, show, refresh, read, recount, use };
}
