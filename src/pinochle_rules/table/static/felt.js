// The felt: the seats round it, and what lies in the middle.

import { face, spread } from "./cards.js";
import { el } from "./dom.js";
import { look, suitName, wordFor } from "./look.js";
import { plate } from "./plates.js";
import { isUnusual } from "./scenes.js";
import { factInWords } from "./sentences.js";
import { sign } from "./signs.js";
import { capital, label, named, sentence, spaced } from "./words.js";

/** The other seats as they sit: down each flank from the far side, and across that from the left. */
function seating(count, me) {
  const others = Array.from({ length: count - 1 }, (_, step) => (me + step + 1) % count);
  if (look.direction === "counter_clockwise") others.reverse();
  const flank = Math.floor(count / 3);
  return {
    left: others.slice(0, flank).reverse(),
    far: others.slice(flank, others.length - flank),
    right: others.slice(others.length - flank),
  };
}

/** `needed` is what the bidder's side must take, in words. */
export function felt(view, players, news, needed) {
  const me = view.seat ?? 0;
  const { left, far, right } = seating(players.length, me);
  const place = (seat) => plate(view, players[seat], seat);
  const piles = view.piles.filter((pile) => pile.size && pile.name !== "table");
  const isInPlay = view.trick.length > 0 || view.tricks.length > 0 || piles.some(isStock);
  const rack =
    isInPlay &&
    el(
      ".rack",
      piles.map((pile) => pileOf(view, pile)),
    );
  const deal = el(
    ".deal",
    el("span", `Deal ${view.deal_number}${look.deals ? ` of ${look.deals}` : ""}`),
    view.target !== null && el("span", `Game is ${view.target}`),
  );
  const isCrowded = far.length > 1;
  return [
    isCrowded
      ? el(".far.crowded", far.map(place))
      : el(
          ".far",
          el(".corner", left.length > 0 && rack),
          el(".seats", far.map(place)),
          el(".corner", trump(view)),
        ),
    laidOut(view, [...left, ...far, ...right]),
    el(
      `.across.${left.length > 1 || isCrowded ? "crowded" : ""}`,
      el(".flank", left.length ? left.map(place) : rack),
      isInPlay ? trick(view, me, news) : middle(view, piles),
      el(".flank", right.map(place)),
    ),
    caption(isInPlay && view, needed),
    view.seat === null && laidOut(view, [me]),
    el(".notes", isCrowded && rack, notes(view)),
    el(".near", el(".corner", deal), place(me), el(".corner", isCrowded && trump(view))),
  ];
}

const isStock = (pile) => pile.name === "stock";

export function trump(view) {
  if (view.facts.no_trump) return el(".trump", el("b", "No trump"));
  return (
    view.trump &&
    el(".trump", sign(view.trump), el("span", el("b", capital(suitName(view.trump))), " trump"))
  );
}

/** What house rules have declared, or show to this seat. */
function notes(view) {
  const plainly = (value) => {
    if (typeof value !== "object" || value === null) return `${value}`;
    const withKey = ([key, each]) => `${spaced(key)} ${plainly(each)}`;
    return (Array.isArray(value) ? value.map(plainly) : Object.entries(value).map(withKey)).join(
      ", ",
    );
  };
  const shown = Object.entries(view.shown).map(
    ([name, value]) => `${label(name)}: ${plainly(value)}`,
  );
  const facts = Object.entries(view.facts)
    .filter(([name]) => look.facts[name]?.kind !== "seat" && name !== "no_trump")
    .map(([name, value]) => factInWords(view, name, value))
    .filter(Boolean);
  return [...view.declared.map(label), ...facts, ...shown].map((words) => el("span.note", words));
}

/** Cards that others have melded, and that lie face up before them. */
function laidOut(view, seats) {
  const own = (pile) => pile.name === "table" && pile.cards?.length && seats.includes(pile.seat);
  const row = (pile) =>
    el(
      ".laid",
      { role: "group", "aria-label": `Melded by ${view.names[pile.seat]}` },
      spread(pile.cards),
    );
  return view.piles.filter(own).map(row);
}

function pileOf(view, { name, seat, size, cards }) {
  const whose = seat === null ? named(name) : `${named(name)}: ${view.names[seat]}`;
  const count = (name === "stock" || size > 6) && ` ${size}`;
  return el(
    `figure.pile${name === "stock" ? ".stacked" : ""}`,
    spread(cards, size),
    el("figcaption", whose, count),
  );
}

/** Where a seat's card lies in the trick, in cards' widths from the middle. No corner is covered. */
function spot(count, me, seat) {
  const { left, far, right } = seating(count, me);
  // Two cards lie side by side, which leaves room for the meld on the table.
  if (count === 2) return seat === me ? [0.55, 0.15] : [-0.55, -0.15];
  const reach = count > 4 ? 0.7 : 0.5;
  if (seat === me) return [0, reach];
  if (far.includes(seat)) {
    const step = Math.min(1.04, 2.08 / Math.max(far.length - 1, 1));
    return [(far.indexOf(seat) - (far.length - 1) / 2) * step, -reach];
  }
  const flank = left.includes(seat) ? left : right;
  const alone = far.length > 1 ? reach : 0;
  const y = flank.length > 1 ? (reach * flank.indexOf(seat)) / (flank.length - 1) : alone;
  return [flank === left ? -1.04 : 1.04, y];
}

/** The trick in progress. A finished one stays until the next card is led. */
export function trick(view, me, news) {
  const done = !view.trick.length && view.last_trick;
  const plays = done ? done.seats.map((seat, at) => ({ seat, card: done.cards[at] })) : view.trick;
  const count = view.names.length;
  const played = ({ seat, card }) => {
    const isNew = news.some((event) => event.type === "play" && event.seat === seat);
    const kind = `.played${isNew ? ".new" : ""}${done?.winner === seat ? ".winner" : ""}`;
    const [x, y] = spot(count, me, seat);
    const at = { "--x": x.toFixed(2), "--y": y.toFixed(2), "--layer": Math.round(9 + 9 * y) };
    return el(kind, at, el("span.unseen", `${view.names[seat]}: `), face(card));
  };
  return el(
    `.trick${done ? ".done" : ""}`,
    { role: "group", "aria-label": "The trick", "--reach": Math.abs(spot(count, me, me)[1]) },
    plays.map(played),
  );
}

/** On a phone the story of the deal is out of sight, so what comes between tricks is said here. */
export function caption(view, otherwise) {
  if (!view) return el("p.won.none", otherwise);
  const done = !view.trick.length && view.last_trick;
  const latest = view.events.findLast((x) => ["trick", "meld"].includes(x.type) || isUnusual(x));
  if (latest && (latest.type === "meld" ? latest.phase !== "meld" : latest.type !== "trick"))
    return el("p.won.said", latest.type === "meld" ? melded(view, latest) : sentence(latest));
  if (!done) return caption(null, otherwise);
  return el("p.won", el("bdi", view.names[done.winner]), ` takes it for ${done.points}`);
}

/** Its cards lie on the table, and need no telling. */
const melded = (view, { seat, name, amount }) =>
  `${view.names[seat]}: ${wordFor(name ?? "meld")}, ${amount}`;

/** Before the tricks: the auction, and the cards that are shown, passed or set aside. */
function middle(view, piles) {
  const isOpen = view.phase === "auction";
  const isShown = (event) =>
    event.count && (["reveal", "take", "receive"].includes(event.type) || isUnusual(event));
  const isOver = view.events.some((event) => event.phase === "meld");
  const moved =
    !isOver && !piles.some((pile) => pile.name === "pass") && view.events.findLast(isShown);
  const latest = view.events.findLast(
    (event) => !["hand", "sit_out", "meld", "no_meld", "give", "bury"].includes(event.type),
  );
  const about = (event) =>
    event.cards.length && event.type !== "receive"
      ? named(event.name ?? "shown")
      : `To ${view.names[event.seat]}`;
  const bid =
    view.bid !== null &&
    el(
      "p.contract",
      el("small", isOpen ? "High bid" : "The bid"),
      el("b", view.bid),
      el("bdi", view.names[view.bidder]),
    );
  const cards = [
    moved && el("figure.pile", spread(moved.cards, moved.count), el("figcaption", about(moved))),
    piles.map((pile) => pileOf(view, pile)),
  ];
  const hasCards = moved || piles.length > 0;
  return el(".middle", isOpen || !hasCards ? bid || el("p.latest", sentence(latest)) : null, cards);
}
