// The games that a table has played so far.

import { button, dialog, el } from "./dom.js";
import { colour } from "./scores.js";
import { whoWon } from "./sentences.js";
import { counted, isOver, sideNames, signed, spaced, sum } from "./words.js";

/** With the latest, if it is over. `now` is its view or its sheet. */
export function finished(state, now) {
  const ledgers = Object.entries(now.ledgers).filter(([, each]) => !each.is_score);
  const latest = { ...now, ledgers: Object.fromEntries(ledgers.map(([x, y]) => [x, y.sides])) };
  return [...state.results, ...(isOver(now) ? [latest] : [])];
}

/** How many games each side has won, and what it has in each ledger over them all. */
export function tally(table, games) {
  const item = (name, side) => {
    const won = games.filter((game) => game.winners.includes(side)).length;
    const held = Object.keys(games[0].ledgers).map(
      (ledger) =>
        `, ${signed(sum(games.map((x) => x.ledgers[ledger][side])))} in ${spaced(ledger)}`,
    );
    return el(`li.${colour(side)}`, el("bdi", name), ": ", el("b", counted(won, "game")), held);
  };
  return el("ul.wins", { "aria-label": "Games won" }, sideNames(table).map(item));
}

/** `tools` gives the buttons for a game, by its number. */
export function evening(table, games, tools) {
  const item = (result, place) => {
    const game = { ...table, ...result, names: result.names ?? table.names };
    const held = (side) =>
      Object.entries(game.ledgers).map(([x, sides]) => ` (${signed(sides[side])} in ${spaced(x)})`);
    const scores = sideNames(game).map(
      (name, side) => `${name} ${signed(game.scores[side])}${held(side).join("")}`,
    );
    return el(
      "li",
      el("p", el("b", `Game ${place + 1}: ${whoWon(game)}`)),
      el("p.aside", `${scores.join(", ")}.`),
      el(".buttons", tools(place + 1)),
    );
  };
  return [tally(table, games), el("ol.games", games.map(item))];
}

export const showEvening = (...given) => dialog("The games so far", evening(...given), "small");

export const downloadButton = (table, what, number, words = "Download") =>
  button(words, () => table.download(what, number), "", { "data-key": `download ${number}` });
