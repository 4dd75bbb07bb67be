// The deal in play at a table with real cards, as every phone shows it.

import { ofSheet } from "./complaints.js";
import { el } from "./dom.js";
import { meldersOf } from "./entered.js";
import { endingName } from "./extras.js";
import { trump } from "./felt.js";
import { colour } from "./scores.js";
import { because, contract, needs } from "./sentences.js";
import { series, sideNames, sum } from "./words.js";

export function inPlay(sheet, deal, outlook) {
  const melders = meldersOf(sheet, deal);
  const side = (seats, number) => {
    const own = seats.filter((seat) => melders.includes(seat) && deal.seats[seat].meld != null);
    const parts = own.map((seat) => `${sheet.names[seat]} ${deal.seats[seat].meld}`);
    const lost = outlook?.lost[number];
    return (
      own.length > 0 &&
      el(
        `li.${colour(number)}.${lost ? "lost" : ""}`,
        el("bdi", sideNames(sheet)[number]),
        ": meld ",
        el("b", sum(own.map((seat) => deal.seats[seat].meld))),
        seats.length > 1 && el("small", ` (${series(parts)})`),
        lost && `. It does not count${because(lost)}.`,
      )
    );
  };
  const ending = (outcome) => endingName({ outcome }, sheet);
  const bid =
    deal.bidder !== null && deal.bid !== null && `${contract(sheet, { ...deal, trump: null })}.`;
  return [
    el("h2", `Deal ${sheet.rows.filter((row) => row.tally).length + 1} is in play`),
    el(
      "header.terms",
      trump(deal),
      el("p", el("b", bid)),
      el("ul.side-totals", sheet.sides.map(side)),
    ),
    outlook?.needs && el("p.needs", needs(sheet, outlook)),
    outlook?.refusal && el("p.warning", ofSheet(outlook.refusal, sheet, ending)),
  ];
}
