// A hint in words, and its reasons.

import { dialog, el } from "./dom.js";
import { actionWords, change } from "./words.js";

const rounded = (points) => change(Math.round(points * 10) / 10 || 0);

/** Only what is certain is told as 0% or 100%. */
function percent(chance) {
  if (chance > 0 && chance < 0.01) return "<1%";
  return chance > 0.99 && chance < 1 ? ">99%" : `${Math.round(chance * 100)}%`;
}

export const hintWords = ({ actions, reasons }) => [
  el("b", "Hint: ", actionWords(actions), "."),
  reasons.map((each) => ` ${each}`),
];

const ABOUT =
  "A bot has played the deal out many times, with the cards that you cannot see dealt anew. " +
  "The points are your side's in this deal, less the others'.";
const ABOUT_WINS = " The hint goes by your side's chance to win the game.";
const ABOUT_SETS = " Each choice is valued by its first card, with the usual cards beside it.";

/** What the bot expects of its choice, and of the best of the others. */
export function showWorths(hint) {
  const { actions, worths, verdict } = hint;
  const hasWins = worths[0].wins !== null;
  const isSet = actions.length > 1;
  const verb = (action) => action.split(" ")[0];
  const words = (action) => {
    if (action === actions[0]) return actionWords(actions);
    return [actionWords([action]), isSet && verb(action) === verb(actions[0]) && " and others"];
  };
  const row = ({ action, points, low, high, wins }) =>
    el(
      "tr",
      el("th", { scope: "row" }, words(action)),
      hasWins && el("td", el("b", percent(wins))),
      el("td", el("b", rounded(points))),
      el("td", low === high ? "exactly" : `${rounded(low)} to ${rounded(high)}`),
    );
  const heads = ["Choice", hasWins && "Win", "Points", "Range"]
    .filter(Boolean)
    .map((each) => el("th", { scope: "col" }, each));
  const table = el("table.worths", el("thead", el("tr", heads)), el("tbody", worths.map(row)));
  const about = el("p.aside", ABOUT, hasWins && ABOUT_WINS, isSet && ABOUT_SETS);
  dialog("Why?", [el("p", hintWords(hint)), table, el("p", verdict), about], "small");
}
