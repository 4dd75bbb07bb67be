// A seat at the felt: who has it, what they have said, and what they have taken.

import { back, token } from "./cards.js";
import { el } from "./dom.js";
import { look } from "./look.js";
import { reach } from "./reach.js";
import { isUnusual } from "./scenes.js";
import { colour, sideOf } from "./scores.js";
import { counted, spaced, sum } from "./words.js";

const isCall = (event) => ["bid", "pass"].includes(event.type);

export function plate(view, { name, bot, present }, seat) {
  const isMine = seat === view.seat;
  const isOut = !view.seats_in.includes(seat);
  // Once there are figures to show, a plate has no room for what everyone knows by then.
  const hasFigures = view.meld[seat].length > 0 || view.tricks_won[seat] > 0 || isOut;
  const who =
    bot || isMine ? !hasFigures && (bot ? "bot" : "you") : reach.isRemote && !present && "away";
  const cards = view.hand_sizes[seat];
  return el(
    `.seat.${colour(sideOf(view, seat))}.${seat === view.to_act ? "to-act" : ""}.${isOut ? "out" : ""}`,
    { role: "group", "aria-label": `${name}${seat === view.to_act ? ", to act" : ""}` },
    !isMine &&
      el(
        ".backs",
        { role: "img", "aria-label": counted(cards, "card") },
        Array.from({ length: Math.min(cards, 12) }, back),
      ),
    el(
      ".plate",
      el(
        ".name",
        seat === view.dealer &&
          el("span.dealer", { role: "img", "aria-label": "dealer", title: "Dealer" }, "D"),
        el("bdi", name),
      ),
      el(
        ".tally",
        who && el("i", who),
        isOut ? el("span", "sits out") : [call(view, seat), roles(view, seat), taken(view, seat)],
      ),
    ),
  );
}

function call(view, seat) {
  const isOpen = !view.events.some((event) => event.type === "contract");
  // A second round wipes out the passes of the first.
  const isLatest = (event) =>
    (isCall(event) && event.seat === seat) || event.type === "second_round";
  const latest = isOpen && view.events.findLast(isLatest);
  const last = latest && isCall(latest) ? latest : undefined;
  if (last?.type === "pass") return el("span.call", "Pass");
  return (last || seat === view.bidder) && el("span.call.bid", `Bid ${last?.amount ?? view.bid}`);
}

/** What a house rule has made of a seat, such as the partner, or has had it say. */
function roles(view, seat) {
  const facts = Object.entries(view.facts)
    .filter(([name, value]) => look.facts[name]?.kind === "seat" && value === seat)
    .map(([name]) => look.facts[name].label.toLowerCase());
  const isAlly = look.has_teams && view.allies.includes(seat) && !facts.length;
  const said = view.events.filter((event) => isUnusual(event) && event.seat === seat);
  const latest = said.findLast((event) => event.cards.length < 2);
  const word = latest && [spaced(latest.type), latest.cards.map((card) => [" ", token(card)])];
  return [
    facts.map((words) => el("span.call.role", words)),
    isAlly && el("span.call.role", "with you"),
    word && el("span", word),
  ];
}

function taken(view, seat) {
  const meld = sum(view.meld[seat].map((each) => each.value));
  const won = view.tricks.filter((each) => each.winner === seat);
  return [
    meld > 0 && el("span", `meld ${meld}`),
    won.length > 0 && [
      el("span", `tricks ${won.length}`),
      el("span", `counters ${sum(won.map((each) => each.points))}`),
    ],
  ];
}
