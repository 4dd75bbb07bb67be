// What a hand is worth: its meld with each trump, and its chance at each bid.

import { button, dialog, el, fill } from "./dom.js";
import { suitName } from "./look.js";
import { sign } from "./signs.js";
import { capital, counted, series } from "./words.js";

const MOST_ROWS = 10;
const HOPE = 0.1;
// The chances are estimates, so they are shown in fives and never as certain.
const [SLIM, SURE] = [0.05, 0.95];
const ABOUT =
  "A chance allows for the help to expect from any partner, pass or widow. " +
  "It is an estimate: 50% may well be 40 or 60. What the others have bid plays no part.";

function percent(chance) {
  if (chance < SLIM) return "<5%";
  return chance > SURE ? ">95%" : `${Math.round(chance * 20) * 5}%`;
}

/** The places of the lowest bid, and of a few in round steps over which the best chance falls. */
function fewBids(bids, trumps) {
  if (bids.length <= MOST_ROWS) return [...bids.keys()];
  const best = bids.map((_, place) => Math.max(...trumps.map((x) => x.chances[place] ?? 0)));
  const lastWith = (least) => best.findLastIndex((chance) => chance >= least);
  const places = [...bids.keys()].slice(Math.max(lastWith(SURE), 0), lastWith(HOPE) + 2);
  return [...new Set([0, ...thinned(places, bids)])];
}

function thinned(places, bids) {
  if (places.length < MOST_ROWS) return places;
  const step = bids[1] - bids[0];
  for (let power = 1; power < places.length; power *= 10) {
    for (const stride of [2, 5, 10].map((each) => each * power * step)) {
      const round = places.filter((place) => bids[place] % stride === 0);
      if (round.length > 1 && round.length < MOST_ROWS) return round;
    }
  }
  // No bid is a round number.
  return places.filter((_, at) => at % Math.ceil(places.length / (MOST_ROWS - 1)) === 0);
}

/** Why some or all of the chances are missing. */
function noteOn(form, cards, trumps) {
  const lacking = form.hand_size - cards.length;
  if (!form.has_auction) return "Nobody bids in this game, so here is only the meld.";
  if (lacking) return `Tap in ${counted(lacking, "more card")} to see the chance at each bid.`;
  const barred = trumps.filter((each) => !each.chances.length).map((each) => suitName(each.trump));
  if (!barred.length) return null;
  return `Under these rules, this hand cannot count on naming ${series(barred, "disjunction")}.`;
}

export function showAppraisal(form, cards, { bids, trumps }) {
  const head = ({ trump }) =>
    el("th", { scope: "col" }, trump ? [sign(trump), capital(suitName(trump))] : "No trump");
  const cell = (chance) => {
    if (chance === undefined) return el("td", "–");
    return el(chance >= 0.475 ? "td.likely" : "td", percent(chance));
  };
  const row = (place) =>
    el(
      "tr",
      el("th", { scope: "row" }, `${bids[place]}`),
      trumps.map((each) => cell(each.chances[place])),
    );
  const melds = trumps.map((each) => el("td", `${each.meld}`));
  const meldRow = el("tr.meld-row", el("th", { scope: "row" }, "Meld"), melds);
  const few = fewBids(bids, trumps);
  const heading = el(
    "tr",
    el("th", { scope: "rowgroup", colspan: trumps.length + 1 }, "The chance of making a bid of"),
  );
  const chances = el("tbody", heading, few.map(row));

  let hasAll = false;
  const more = button("Show every bid", () => {
    hasAll = !hasAll;
    fill(chances, heading, (hasAll ? [...bids.keys()] : few).map(row));
    fill(more, hasAll ? "Show fewer bids" : "Show every bid");
  });
  const note = noteOn(form, cards, trumps);
  const heads = el("tr", el("th", { scope: "col" }, el("span.unseen", "Trump")), trumps.map(head));
  dialog(
    "What this hand is worth",
    [
      note && el("p", note),
      few.length < bids.length && more,
      el(
        "table",
        { "aria-label": "Meld and chances, by trump" },
        el("thead", heads),
        el("tbody", meldRow),
        bids.length > 0 && chances,
      ),
      bids.length > 0 && el("p.aside", ABOUT),
    ],
    "small.appraisal",
  );
}
