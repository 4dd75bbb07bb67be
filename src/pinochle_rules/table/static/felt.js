// The felt: the seats round it, and what lies in the middle.

import { SUITS, back, face, sign, spread } from "./cards.js";
import { el } from "./dom.js";
import { isUnusual } from "./scenes.js";
import { sideOf } from "./scores.js";
import { capital, counted, label, sentence, spaced } from "./words.js";

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
const isCall = (event) => ["bid", "pass"].includes(event.type);

export function felt(view, players, news) {
  const count = players.length;
  const me = view.seat ?? 0;
  const others = Array.from({ length: count - 1 }, (_, step) => (me + step + 1) % count);
  const [left, right] = count > 2 ? [others.shift(), others.pop()] : [];
  const place = (seat) => seat !== undefined && plate(view, players[seat], seat);
  const hasRoom = others.length < 2;
  const laid = (seats) => laidOut(view, seats);

  const piles = view.piles.filter((pile) => pile.size && pile.name !== "table");
  const isInPlay = view.trick.length > 0 || view.tricks.length > 0 || piles.some(isStock);
  const rack =
    isInPlay &&
    el(
      ".rack",
      piles.map((pile) => pileOf(view, pile)),
    );
  return [
    el(
      ".far",
      el(".corner", count > 2 && rack),
      el(".seats", others.map(place)),
      el(".corner", hasRoom && trump(view)),
    ),
    laid([left, ...others, right]),
    el(
      ".across",
      el(".flank", place(left) || rack),
      isInPlay ? trick(view, me, news) : middle(view, piles),
      el(".flank", place(right)),
    ),
    view.seat === null && laid([me]),
    el(
      ".near",
      el(".corner.deal", `Deal ${view.deal_number}`, view.target !== null && el("div", `Game is ${view.target}`)),
      place(me),
      el(".corner.notes", !hasRoom && trump(view), notes(view)),
    ),
  ];
}

const isStock = (pile) => pile.name === "stock";

function plate(view, { name, bot, present }, seat) {
  const side = sideOf(view, seat);
  const isMine = seat === view.seat;
  const call =
    !view.events.some((event) => event.type === "contract") &&
    view.events.findLast((event) => isCall(event) && event.seat === seat);
  const hasHelp = view.events.some((event) => event.type === "help" && event.seat === seat);
  const meld = sum(view.meld[seat].map((each) => each.value));
  const taken = sum(view.tricks.filter((each) => each.winner === seat).map((each) => each.points));
  const who = bot ? "bot" : isMine ? "you" : !present && "away";
  return el(
    `.seat.side-${side % 4}${seat === view.to_act ? ".to-act" : ""}`,
    { role: "group", "aria-label": `${name}${seat === view.to_act ? ", to act" : ""}` },
    !isMine &&
      el(
        ".backs",
        { role: "img", "aria-label": counted(view.hand_sizes[seat], "card") },
        Array.from({ length: Math.min(view.hand_sizes[seat], 12) }, back),
      ),
    el(
      ".plate",
      seat === view.dealer &&
        el("span.dealer", { role: "img", "aria-label": "dealer", title: "Dealer" }, "D"),
      el(".name", el("bdi", name), who && el("small", who)),
      el(
        ".tally",
        call &&
          el(
            `span.call.${call.type}`,
            call.type === "bid" ? `Bid ${call.amount}` : hasHelp ? "Pass: help" : "Pass",
          ),
        !call && seat === view.bidder && el("span.call.bid", `Bid ${view.bid}`),
        !call && hasHelp && !view.tricks.length && el("span", "has help"),
        !view.seats_in.includes(seat) && el("span", "sits out"),
        meld > 0 && el("span", `meld ${meld}`),
        view.tricks_won[seat] > 0 &&
          el("span", { title: counted(view.tricks_won[seat], "trick") }, `took ${taken}`),
      ),
    ),
  );
}

function trump(view) {
  return (
    view.trump &&
    el(".trump", sign(view.trump), el("span", el("b", capital(SUITS[view.trump])), " trump"))
  );
}

/** What house rules have declared, or show to this seat. */
function notes(view) {
  const plainly = (value) => {
    if (typeof value !== "object" || value === null) return `${value}`;
    const named = ([key, each]) => `${spaced(key)} ${plainly(each)}`;
    return (Array.isArray(value) ? value.map(plainly) : Object.entries(value).map(named)).join(
      ", ",
    );
  };
  const shown = Object.entries(view.shown).map(
    ([name, value]) => `${label(name)}: ${plainly(value)}`,
  );
  return [...view.declared.map(label), ...shown].map((words) => el("span.note", words));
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
  const whose = seat === null ? label(name) : `${label(name)}: ${view.names[seat]}`;
  const count = (name === "stock" || size > 6) && ` ${size}`;
  return el(
    `figure.pile${name === "stock" ? ".stacked" : ""}`,
    spread(cards, size),
    el("figcaption", whose, count),
  );
}

/** The trick in progress. A finished one stays until the next card is led. */
export function trick(view, me, news) {
  const done = !view.trick.length && view.last_trick;
  const plays = done ? done.seats.map((seat, at) => ({ seat, card: done.cards[at] })) : view.trick;
  const count = view.names.length;
  const played = ({ seat, card }) => {
    const angle = (2 * Math.PI * ((seat - me + count) % count)) / count;
    const isNew = news.some((event) => event.type === "play" && event.seat === seat);
    const kind = `.played${isNew ? ".new" : ""}${done?.winner === seat ? ".winner" : ""}`;
    // Two cards lie side by side, which leaves room for the meld on the table.
    const [x, y] =
      count > 2
        ? [-Math.sin(angle), Math.cos(angle)]
        : [0.55, 0.3].map((far) => far * Math.cos(angle));
    const at = { "--x": x.toFixed(2), "--y": y.toFixed(2), "--layer": Math.round(9 + 9 * y) };
    return el(kind, at, el("span.unseen", `${view.names[seat]}: `), face(card));
  };
  const won =
    done && el("p.won", el("bdi", view.names[done.winner]), ` takes it for ${done.points}`);
  // On a phone the story of the deal is out of sight, so what comes between tricks is said here.
  const latest = view.events.findLast((x) => ["trick", "meld"].includes(x.type) || isUnusual(x));
  const isNews = latest && latest.type !== "trick" && latest.phase !== "meld";
  const said =
    isNews && el("p.won.said", latest.type === "meld" ? melded(view, latest) : sentence(latest));
  return el(
    `.trick${done ? ".done" : ""}${count > 2 ? "" : ".pair"}`,
    { role: "group", "aria-label": "The trick" },
    el(".cards", plays.map(played)),
    said || won || el("p.won.none"),
  );
}

/** Its cards lie on the table, and need no telling. */
const melded = (view, { seat, name, amount }) =>
  `${view.names[seat]}: ${spaced(name ?? "meld")}, ${amount}`;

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
  const caption = (event) =>
    event.cards.length && event.type !== "receive"
      ? label(event.name ?? "shown")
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
    moved && el("figure.pile", spread(moved.cards, moved.count), el("figcaption", caption(moved))),
    piles.map((pile) => pileOf(view, pile)),
  ];
  const hasCards = moved || piles.length > 0;
  return el(".middle", isOpen || !hasCards ? bid || el("p.latest", sentence(latest)) : null, cards);
}
