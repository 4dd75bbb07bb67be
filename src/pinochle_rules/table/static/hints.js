// A hint in words, and its reasons.

import { dialog, el } from "./dom.js";
import { actionWords, change } from "./words.js";

const rounded = (points) => change(Math.round(points * 10) / 10 || 0);

export const hintWords = ({ actions, reasons }) => [
  el("b", "Hint: ", actionWords(actions), "."),
  reasons.map((each) => ` ${each}`),
];

function verdict([own, ...others]) {
  if (!own.is_close) return "The hint is the usual choice, though a second look favours another.";
  const close = others.filter((each) => each.is_close);
  if (!close.length) return "The hint is clearly the best of these.";
  if (close.every((each) => each.points === own.points)) return "Others come out just as well.";
  return "It is a toss-up: any gap may be luck, so the hint is the usual choice.";
}

/** What the bot expects of its choice, and of the best of the others. */
export function showWorths(hint) {
  const { worths } = hint;
  const row = ({ action, points, low, high }) =>
    el(
      "tr",
      el("th", { scope: "row" }, actionWords([action])),
      el("td", el("b", rounded(points))),
      el("td", low === high ? "exactly" : `${rounded(low)} to ${rounded(high)}`),
    );
  const heads = ["Choice", "Expect", "Range"].map((x) => el("th", { scope: "col" }, x));
  const about =
    "A bot has played the deal out many times, with the cards that you cannot see dealt anew. " +
    "The figures are your side's points in this deal, less the others'. Where the deal may " +
    "decide the game, winning it counts for half the target too.";
  const table = el("table.worths", el("thead", el("tr", heads)), el("tbody", worths.map(row)));
  dialog(
    "Why?",
    [el("p", hintWords(hint)), table, el("p", verdict(worths)), el("p.aside", about)],
    "small",
  );
}
