// What is laid over the felt to be read: the meld, a deal's score, and the end of the game.

import { spread } from "./cards.js";
import { el } from "./dom.js";
import { trump } from "./felt.js";
import { isUnusual } from "./scenes.js";
import { colour, explained, paidForGame, sideOf } from "./scores.js";
import { because, contract, headline, needs, verdict } from "./sentences.js";
import { named, sentence, sideNames, sum } from "./words.js";

export const meldFigure = (name, cards, value) =>
  el("figure", spread(cards), el("figcaption", `${named(name)} `, el("b", value)));

/** The contract and each side's total, and then each player's melds with their cards. */
export function melds(view, outlook) {
  const laid = view.events.filter((event) => event.type === "meld");
  const total = (seats) => sum(laid.filter((x) => seats.includes(x.seat)).map((x) => x.amount));
  const lost = (side) => outlook?.lost[side];
  const meld = ({ name, cards, amount }) => meldFigure(name ?? "meld", cards, amount);
  const row = (seat) => {
    const own = laid.filter((event) => event.seat === seat);
    const barred = view.events.find((event) => event.type === "no_meld" && event.seat === seat);
    const side = sideOf(view, seat);
    const who = el(".melder", el("bdi", view.names[seat]), " ", el("b", total([seat])));
    const shown = own.length ? own.map(meld) : el("p", barred?.text ?? "No meld");
    return el(`li.${colour(side)}.${lost(side) ? "lost" : ""}`, who, el(".shown", shown));
  };
  const names = sideNames(view);
  const ofSide = (seats, side) =>
    (seats.length > 1 || lost(side)) &&
    el(
      `li.${colour(side)}.${lost(side) ? "lost" : ""}`,
      el("bdi", names[side]),
      ": meld ",
      el("b", total(seats)),
      lost(side) && `. It does not count${because(lost(side))}.`,
    );
  const bid = view.bidder !== null && `${contract(view, { ...view, trump: null })}. `;
  // This panel may come at once, and cover the buried cards that have just been shown.
  const buried = view.events.find((event) => event.type === "reveal" && event.name === "buried");
  return [
    el(
      "header.terms",
      trump(view),
      el("p", el("b", bid), outlook?.needs && needs(view, outlook)),
      el("ul.side-totals", { "aria-label": "Meld by side" }, view.sides.map(ofSide)),
    ),
    el(
      "ul.melds",
      view.sides
        .flat()
        .filter((seat) => view.seats_in.includes(seat))
        .map(row),
    ),
    buried && el("p", sentence(buried)),
  ];
}

/** Why a deal has ended as it has, such as the nines that were shown for a misdeal. */
function remarks(events) {
  const isThrownIn = !events.some((event) => ["contract", "play"].includes(event.type));
  const tells = (event) =>
    (isUnusual(event) && !["forfeit", "abandon"].includes(event.type)) ||
    (isThrownIn && event.type === "reveal");
  return events.filter(tells).map((event) => el("p.remark", sentence(event)));
}

function deal(view, closing) {
  const row = view.sheet.at(-1);
  return [
    el("h2", `Deal ${row.number}: ${headline(view, row)}`),
    remarks(closing),
    explained(view, row),
  ];
}

/** `more` stands under the verdict. */
export function panel({ panel: kind, view, closing, outlook }, more) {
  if (kind === "meld") return [el("h2.unseen", "The meld"), melds(view, outlook)];
  if (kind === "score") return deal(view, closing);
  const lastPlay = view.events.findLastIndex((event) => event.type === "play");
  const ending = view.events.slice(lastPlay + 1);
  const wasScored = view.sheet.length === view.deal_number;
  return [
    el("h2.verdict", verdict(view, view.sheet, view.events)),
    paidForGame(view),
    more,
    wasScored ? deal(view, ending) : remarks(ending),
  ];
}
