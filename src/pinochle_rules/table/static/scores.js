// Totals, the score sheet, and a row's accounts. `game` is a view or a score sheet.

import { el } from "./dom.js";
import { look } from "./look.js";
import { account, headline, payments, pooling } from "./sentences.js";
import { change, counted, label, sideNames, signed, spaced } from "./words.js";

export const sideOf = (game, seat) => game.sides.findIndex((seats) => seats.includes(seat));
/** The class that gives a side its colour. */
export const colour = (side) => `side-${side % 8}`;

export function standings(game) {
  const ledgers = Object.entries(game.ledgers);
  const held = (number) =>
    ledgers
      .filter(([, ledger]) => !ledger.is_score)
      .map(([name, { sides }]) => el("small", `${spaced(name)} ${signed(sides[number])}`));
  const side = (name, number) =>
    el(
      `li.${colour(number)}`,
      el("bdi", name),
      " ",
      el("b", signed(game.scores[number])),
      " ",
      held(number),
    );
  const accounts = ledgers
    .flatMap(([, ledger]) => Object.entries(ledger.accounts))
    .map(([name, amount]) => el("li.pot", el("bdi", label(name)), " ", el("b", signed(amount))));
  const limits = [
    game.target !== null && ["Game is ", el("b", game.target), ". "],
    look.deals &&
      `It ends after ${counted(look.deals, "deal")}${game.target === null ? "" : " at most"}.`,
  ].filter(Boolean);
  const target = limits.length > 0 && el("li.target", el("span", limits));
  const most = game.names.some((name) => name.length > 8) ? 2 : 3;
  const isCrowded = game.sides.length + accounts.length > most || held(0).length > 0;
  return el(
    `ul.standings.${isCrowded ? "crowded" : ""}`,
    { "aria-label": "Score" },
    sideNames(game).map(side),
    accounts,
    target,
  );
}

/** For each side, a row's score in sentences, and what it comes to. */
export function explained(game, row) {
  const sides = row.tally ? game.sides.map((_, side) => side) : [row.side];
  const item = (side) =>
    el(
      `li.${colour(side)}`,
      el("p", account(game, row, side).join(" ")),
      el(
        ".figure",
        el("b.points", change(row.points[side])),
        el("small", " total ", el("span.total", signed(row.totals[side]))),
      ),
    );
  const pooled = row.tally ? pooling(game, row.tally) : [];
  return [
    el("ul.accounts", sides.map(item)),
    pooled.map((words) => el("p.pooled", words)),
    paid(game, row.payments),
  ];
}

const paid = (game, made) =>
  made?.length > 0 &&
  el(
    "ul.payments",
    payments(game, made).map((words) => el("li", words)),
  );

/** What the end of the game has moved in the ledgers. */
export const paidForGame = (game, made = game.winners.length ? game.final_payments : []) =>
  made.length > 0 && el(".for-game", el("h3", "For the game"), paid(game, made));

/** Who dealt a row where that counts, and who should have if it was another. */
function dealtBy({ form, names }, { tally, dealer_due: due }) {
  if (!tally || !form?.has_dealer) return null;
  const isSlip = due !== null && due !== tally.dealer;
  const words = `${names[tally.dealer]} dealt${isSlip ? `, but it was ${names[due]}'s turn` : ""}.`;
  return el(`small.dealt.${isSlip ? "warning" : ""}`, words);
}

/** A line for each row, which opens to its explanation. `tools` gives a row's buttons. */
export function scoreSheet(game, rows, tools = () => null) {
  if (!rows.length) return [el("p.aside", "No deal has been scored yet."), paidForGame(game)];
  const names = sideNames(game);
  const cell = (row, side) =>
    el(
      "span.figure",
      el("span.unseen", ` ${names[side]}: `),
      el("b", signed(row.totals[side])),
      el("small", ` ${change(row.points[side])}`),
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
          dealtBy(game, row),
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
  return el(
    `.score-sheet.${names.length > 3 ? "crowded" : ""}`,
    { "--sides": names.length },
    head,
    rows.map(entry),
    paidForGame(game),
  );
}
