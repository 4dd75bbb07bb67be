// Turns states into scenes. The server runs on at once, but people need to see what happened.
//
// A scene has a `view` to draw, the `news` to tell, and the milliseconds to `hold` it.
// One with a `panel` waits for a player to go on.

import { isOver } from "./words.js";

const HOLDS = { step: 300, trick: 1500, reveal: 2000, meld: 4000, score: 6000 };
const ROUTINE = [
  "deal",
  "hand",
  "sit_out",
  "bid",
  "pass",
  "second_round",
  "contract",
  "trump",
  "give",
  "receive",
  "take",
  "reveal",
  "bury",
  "meld",
  "no_meld",
  "play",
  "trick",
  "draw",
  "pick_up",
  "score",
  "ledger",
  "win",
];

const has = (events, type) => events.some((event) => event.type === type);
const totalsOf = ({ scores, target, ledgers }) => ({ scores, target, ledgers });
const still = (view) => ({ ...view, to_act: null, choices: [], prompt: null });

/** Whether an event is one that a house rule or an unusual turn brought about. */
export const isUnusual = (event) => !ROUTINE.includes(event.type);

/** The scenes that lead from the view `before` to that of `state`, each with its `outlook`. */
export function scenesFor(before, state) {
  const outlook = ({ view }) => {
    const row = state.view.sheet[view.deal_number - 1];
    const lost = (lines) => lines.find((line) => line.code === "meld_lost")?.values.reason;
    return row ? { lost: row.lines.map(lost) } : state.outlook;
  };
  return between(before, state).map((scene) => ({ ...scene, outlook: outlook(scene) }));
}

function between(before, state) {
  const { view } = state;
  if (!before) return [...missed(view), plain(view, [])];
  const last = before.events.at(-1).seq;
  const news = state.events.filter((event) => event.seq > last);
  if (view.sheet.length === before.sheet.length) return [...meld(view, news), plain(view, news)];

  const hasEnded = isOver(view);
  const cut = hasEnded ? news.length : news.findIndex((event) => event.type === "deal");
  const [closing, opening] = [news.slice(0, cut), news.slice(cut)];
  const isWhole = view.sheet.length === before.sheet.length + 1 && news[0].seq === last + 1;
  if (!isWhole)
    return hasEnded ? [plain(view, news)] : [score(still(view), view, [], []), plain(view, news)];

  const ended = hasEnded
    ? { ...view, winners: [], end_reason: null, ...totalsOf(before) }
    : ending(before, closing, view.sheet.at(-1));
  const play = closing.filter((event) => !["score", "ledger", "win"].includes(event.type));
  const result = closing.filter((event) => !play.includes(event));
  const scenes = [...meld(ended, closing), plain(ended, play)];
  if (hasEnded) return [...scenes, plain(view, result)];
  return [
    ...scenes,
    score({ ...ended, ...totalsOf(view) }, view, result, play),
    plain(view, opening),
  ];
}

function plain(view, news) {
  const kind = ["reveal", "trick"].find((type) => has(news, type)) ?? "step";
  return { view, news, hold: HOLDS[kind], panel: isOver(view) ? "over" : null };
}

function meld(view, news) {
  // Between tricks, one meld at a time is laid, and stays on the table.
  const isCounted = (event) =>
    event.type === "meld" && (event.phase === "meld" || !has(view.events, "play"));
  if (!news.some(isCounted)) return [];
  return [{ view: still(view), news: [], hold: HOLDS.meld, panel: "meld" }];
}

function score(view, { sheet }, news, closing) {
  return { view: { ...view, sheet }, news, hold: HOLDS.score, panel: "score", closing };
}

/** What a page that was reloaded may not have seen yet. */
function missed(view) {
  if (view.seat === null || isOver(view)) return [];
  const own = view.events.filter((event) => event.seat === view.seat && event.phase !== null);
  if (view.sheet.length && !own.length) return [score(still(view), view, [], [])];
  return has(view.events, "play") ? [] : meld(view, view.events);
}

/** The next deal starts at once, so the end of the last is pieced together from its events. */
function ending(before, closing, { tally }) {
  const events = [...before.events, ...closing];
  const view = { ...still(before), events, trump: tally.trump, facts: tally.facts };
  view.hand = [...view.hand];
  view.hand_sizes = [...view.hand_sizes];
  view.tricks_won = [...view.tricks_won];
  for (const { type, seat, cards, amount } of closing) {
    if (type === "play") {
      view.trick = [...view.trick, { seat, card: cards[0] }];
      view.hand_sizes[seat] = Math.max(view.hand_sizes[seat] - 1, 0);
      if (seat === view.seat && view.hand.includes(cards[0]))
        view.hand.splice(view.hand.indexOf(cards[0]), 1);
    } else if (type === "trick") {
      const [seats, played] = ["seat", "card"].map((part) => view.trick.map((x) => x[part]));
      view.last_trick = { seats, cards: played, winner: seat, points: amount };
      view.tricks = [...view.tricks, view.last_trick];
      view.tricks_won[seat] += 1;
      view.trick = [];
    }
  }
  return view;
}
