// Scores, and why they are what they are. `game` is a view or a score sheet.

import { SUITS } from "./cards.js";
import { el } from "./dom.js";
import { capital, label, series, sideNames, signed, spaced } from "./words.js";

export const sideOf = (game, seat) => game.sides.findIndex((seats) => seats.includes(seat));

export function standings(game) {
  const side = (name, number) =>
    el(`li.side-${number % 4}`, el("bdi", name), " ", el("b", signed(game.scores[number])));
  const target = game.target !== null && el("li.target", "game ", el("b", game.target));
  const ledger = ([name, { sides, accounts, is_score: isScore }]) => [
    !isScore && el("li.target", `${spaced(name)} `, el("b", sides.map(signed).join(" / "))),
    Object.entries(accounts).map(([account, held]) =>
      el("li.target", `${spaced(account)} `, el("b", signed(held))),
    ),
  ];
  const rest = [target, Object.entries(game.ledgers).map(ledger)];
  return el("ul.standings", { "aria-label": "Score" }, sideNames(game).map(side), rest);
}

export function verdict(game) {
  const seats = game.winners.flatMap((side) => game.sides[side]);
  const verb = game.winners.length > 1 ? "share" : seats.length > 1 ? "win" : "wins";
  const reasons = { target: "", forfeit: " by forfeit", max_deals: " at the limit of deals" };
  const reason = reasons[game.end_reason] ?? ` (${spaced(game.end_reason)})`;
  return `${series(seats.map((seat) => game.names[seat]))} ${verb} the game${reason}`;
}

export function headline(game, row) {
  if (!row.tally) return capital(row.reason);
  const { outcome, bidder, bid, trump } = row.tally;
  if (outcome === "thrown_in")
    return `${label(row.tally.declared[0] ?? "thrown in")}, with no score`;
  if (outcome === "stopped") return "Stopped in play, and not scored";
  if (bidder === null) return trump ? `${capital(SUITS[trump])} were trump` : "Played out";
  const how = { conceded: "conceded", set: "was set without play", failed: "failed" }[outcome];
  const result = how ?? (row.made ? "made it" : "was set");
  return `${game.names[bidder]} bid ${bid}${trump ? ` in ${SUITS[trump]}` : ""} and ${result}`;
}

/** Each side's lines for one row, and what they come to. */
export function explained(game, row) {
  const line = (words, points, kind = "") =>
    el(`tr.${kind}`, el("th", { scope: "row" }, words), el("td", points));
  const soFar = (side) =>
    line("Meld and counters so far", `${row.tally.meld[side]} + ${row.tally.counters[side]}`);
  const account = (name, side) =>
    el(
      `table.account.side-${side % 4}`,
      el("caption", el("bdi", name)),
      el(
        "tbody",
        row.tally?.outcome === "stopped" && soFar(side),
        row.lines[side].map((each) => line(capital(each.label), signed(each.points))),
        line(row.tally ? "This deal" : "Change", signed(row.points[side]), "sum"),
        line("Total", signed(row.totals[side]), "total"),
      ),
    );
  return el(".accounts", sideNames(game).map(account));
}

/** A line for each row, which opens to its explanation. `tools` gives a row's buttons. */
export function scoreSheet(game, rows, tools = () => null) {
  if (!rows.length) return el("p.aside", "No deal has been scored yet.");
  const names = sideNames(game);
  const cell = (row, side) =>
    el(
      "span.figure",
      el("span.unseen", ` ${names[side]}: `),
      el("b", signed(row.totals[side])),
      el("small", ` ${row.points[side] < 0 ? "" : "+"}${signed(row.points[side])}`),
    );
  const entry = (row) =>
    el(
      row.is_counted ? "details" : "details.void",
      el(
        "summary",
        { "data-key": `row ${row.number}` },
        el(
          "span.what",
          el("b", row.number),
          " ",
          headline(game, row),
          !row.is_counted && " (after the end, so it does not count)",
        ),
        names.map((_, side) => cell(row, side)),
      ),
      explained(game, row),
      tools(row),
    );
  const head = el(
    ".heads",
    { "aria-hidden": "true" },
    el("span"),
    names.map((name) => el("bdi", name)),
  );
  return el(".score-sheet", { "--sides": names.length }, head, rows.map(entry));
}
