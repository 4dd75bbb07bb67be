// A deal as a score keeper enters it, in the shape in which the server keeps a deal in play.

import { endingName } from "./extras.js";
import { look, suitName } from "./look.js";
import { named, series, sideNames, spaced } from "./words.js";

export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** With every field, so that two deals can be compared. `given` may be null. */
export function wholeDeal(sheet, given, dealer = sheet.dealer_due) {
  const deal = structuredClone(given ?? {});
  const bySide = (figures) => sheet.sides.map((_, side) => figures?.[side] ?? null);
  const seat = ({ meld = null, melds = [], cards = [], laid = [] } = {}) => ({
    meld,
    melds,
    cards,
    laid,
  });
  return {
    step: deal.step ?? "bid",
    outcome: deal.outcome ?? "played",
    ended_by: deal.ended_by ?? null,
    dealer: deal.dealer ?? dealer,
    bidder: deal.bidder ?? null,
    bid: deal.bid ?? null,
    trump: deal.trump ?? null,
    declared: deal.declared ?? [],
    facts: deal.facts ?? {},
    counters: bySide(deal.counters),
    tricks: bySide(deal.tricks),
    buried: deal.buried ?? null,
    seats: sheet.names.map((_, place) => seat(deal.seats?.[place])),
  };
}

/** The seats that are dealt in and may meld, as far as the deal tells so far. */
export function meldersOf({ names, form }, { outcome, dealer, bidder }) {
  const hasBidder = bidder != null && !["thrown_in", "stopped"].includes(outcome);
  const playing = form.seats_in[dealer] ?? [...names.keys()];
  return playing.filter((seat) => !hasBidder || form.melders[bidder].includes(seat));
}

export function dealOfRow(sheet, row) {
  const { meld, melds, counters, buried, ...entry } = row.entry;
  const hasCounters = ["played", "stopped"].includes(entry.outcome);
  // A row from a file may have only each side's meld, which then stands by its first player.
  const ofSide = (seat) => {
    const side = sheet.sides.findIndex((seats) => seats[0] === seat);
    return { meld: meld?.[side], melds: melds?.[side] };
  };
  const seats = row.seats ?? sheet.names.map((_, seat) => ofSide(seat));
  const given = { ...entry, ...(hasCounters && { counters, buried }), seats };
  return wholeDeal(sheet, given, row.tally.dealer);
}

/** The parts that two phones can change apart from each other, by keys such as "seats 2". */
export function partsOf(deal) {
  const { outcome, ended_by, declared, facts, counters, tricks, seats, ...parts } =
    structuredClone(deal);
  parts.ending = { outcome, ended_by, declared };
  for (const name of Object.keys(look.facts)) parts[`facts ${name}`] = facts[name] ?? null;
  for (const [name, list] of Object.entries({ counters, tricks, seats }))
    list.forEach((value, place) => (parts[`${name} ${place}`] = value));
  return parts;
}

/** The keys of the parts that `after` has changed. */
export function changedKeys(before, after) {
  return Object.keys(after).filter((key) => !isSame(after[key], before[key]));
}

export function setPart(deal, key, given) {
  const value = structuredClone(given);
  const [name, place] = key.split(/ (.*)/);
  if (name === "ending") Object.assign(deal, value);
  else if (name === "seats") Object.assign(deal.seats[place], value);
  else if (name === "facts" && value === null) delete deal.facts[place];
  else if (place) deal[name][place] = value;
  else deal[name] = value;
}

/** What a part is called, and a function that puts a value of it in words. */
export function partInWords(sheet, key) {
  const [name, place] = key.split(/ (.*)/);
  const player = (seat) => sheet.names[seat];
  const team = (side) => sideNames(sheet)[side];
  const meld = ({ meld: figure, melds, cards }) =>
    (figure ?? (cards.length ? "a hand to count" : "nothing")) +
    (melds.length ? ` (${series(melds.map(named))})` : "");
  const ending = ({ outcome, ended_by: rule, declared }) =>
    [endingName({ outcome }, sheet), ...[rule, ...declared].filter(Boolean).map(spaced)].join(", ");
  const [title, say = String] = {
    dealer: ["The dealer", player],
    bidder: ["The bidder", player],
    bid: ["The bid"],
    trump: ["Trump", suitName],
    buried: ["Buried counters"],
    ending: ["How it ended", ending],
    facts: [look.facts[place]?.label, { seat: player, side: team }[look.facts[place]?.kind]],
    counters: [`Counters for ${sideNames(sheet)[place]}`],
    tricks: [`Tricks for ${sideNames(sheet)[place]}`],
    seats: [`Meld for ${player(place)}`, meld],
  }[name];
  return [title, (value) => (value === null ? "nothing" : say(value))];
}
