// What is laid over the felt to be read: the meld, a deal's score, and the end of the game.

import { spread } from "./cards.js";
import { el } from "./dom.js";
import { isUnusual } from "./scenes.js";
import { explained, headline, sideOf, verdict } from "./scores.js";
import { label, sentence } from "./words.js";

export const meldFigure = (name, cards, value) =>
  el("figure", spread(cards), el("figcaption", `${label(name)} `, el("b", value)));

/** Each player's melds in this deal, with their cards. */
export function melds(view) {
  const laid = view.events.filter((event) => event.type === "meld");
  const meld = ({ name, cards, amount }) => meldFigure(name ?? "meld", cards, amount);
  const row = (name, seat) => {
    const own = laid.filter((event) => event.seat === seat);
    const side = sideOf(view, seat);
    const total = own.reduce((sum, event) => sum + event.amount, 0);
    const who = el(".melder", el("bdi", name), " ", el("b", total));
    return el(`li.side-${side % 4}`, who, el(".shown", own.length ? own.map(meld) : "No meld"));
  };
  return el("ul.melds", view.names.map(row));
}

/** Why a deal has ended as it has, such as the nines that were shown for a misdeal. */
function remarks(events) {
  const isThrownIn = !events.some((event) => ["contract", "play"].includes(event.type));
  const tells = (event) => isUnusual(event) || (isThrownIn && event.type === "reveal");
  return events.filter(tells).map((event) => el("p", sentence(event)));
}

function deal(view, closing) {
  const row = view.sheet.at(-1);
  return [
    el("h2", `Deal ${row.number}: ${headline(view, row)}`),
    remarks(closing),
    explained(view, row),
  ];
}

export function panel({ panel: kind, view, closing }) {
  if (kind === "meld") return [el("h2", "The meld"), melds(view)];
  if (kind === "score") return deal(view, closing);
  const lastPlay = view.events.findLastIndex((event) => event.type === "play");
  const ending = view.events.slice(lastPlay + 1);
  const wasScored = view.sheet.length === view.deal_number;
  return [el("h2.verdict", verdict(view)), wasScored ? deal(view, ending) : remarks(ending)];
}
