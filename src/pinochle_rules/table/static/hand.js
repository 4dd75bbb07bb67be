// A player's own cards, as one group of buttons for the arrow keys.

import { face } from "./cards.js";
import { el } from "./dom.js";
import { nameOf } from "./look.js";

const CARD_VERBS = ["play", "give", "bury"];
const NEW_CARDS = ["receive", "take", "reveal", "draw", "exchange"];

/** Each card that the seat holds, with the action that picking it would ask for. */
export function holding(view) {
  const ways = CARD_VERBS.map((verb) => holdingFor(view, verb));
  return ways.find((cards) => cards.some((each) => each.isLegal)) ?? ways[0];
}

function holdingFor(view, verb) {
  const laid = view.piles.find((pile) => pile.name === "table" && pile.seat === view.seat);
  const latest = view.events.findLast(
    (event) =>
      event.seat === view.seat &&
      event.cards.length &&
      event.name !== "buried" &&
      !["give", "bury", "meld"].includes(event.type),
  );
  const fresh = NEW_CARDS.includes(latest?.type) ? [...latest.cards] : [];
  const of = (cards, isLaid) =>
    cards.map((card, place) => {
      const copy = cards.slice(0, place + 1).filter((each) => each === card).length;
      const action = `${verb} ${card}${isLaid ? "*".repeat(copy) : ""}`;
      const isLegal = view.choices.some((choice) => choice.text === action);
      const isNew = !isLaid && fresh.filter((each) => each === card).length >= copy;
      return {
        card,
        verb,
        action,
        isLegal,
        isLaid,
        isNew,
        key: `${card}${isLaid ? "*" : ""}${copy}`,
      };
    });
  return [...of(view.hand, false), ...of(laid?.cards ?? [], true)];
}

/** `picked`, `hinted` and `sent` are keys. `pick` is called with one of `cards` and the click. */
export function hand(view, cards, { picked, hinted, sent, isPicking, pick }) {
  const isChoosing = cards.some((each) => each.isLegal);
  const first = cards.find((each) => each.isLegal) ?? cards[0];
  const slot = (held) => {
    const isBarred = isChoosing && !held.isLegal;
    const isHinted = hinted.includes(held.key);
    const isSent = sent.includes(held.key);
    const tag = (isHinted && "hint") || (held.isLaid && "meld") || (held.isNew && "new");
    const classes = [held.isLegal && "legal", isBarred && "barred", isHinted && "hinted"];
    return el(
      `button.held.${classes.filter(Boolean).join(".")}`,
      {
        type: "button",
        "data-key": held.key,
        "aria-label": [
          nameOf(held.card),
          held.isLaid && "melded",
          held.isNew && "new",
          isBarred && "not allowed",
          isSent && "waiting",
        ]
          .filter(Boolean)
          .join(", "),
        "aria-pressed": isPicking && `${picked.includes(held.key)}`,
        "aria-busy": isSent && "true",
        tabindex: held === first ? 0 : -1,
        onclick: (event) => pick(held, event),
      },
      face(held.card),
      tag && el(`span.tag.${tag}`, { "aria-hidden": "true" }, tag),
    );
  };
  // The rows are those of the full hand, so that the table keeps its size as cards are played.
  const dealt = view.events.find((event) => event.type === "hand")?.count ?? 0;
  const most = Math.max(dealt, cards.length, 2);
  const rows = Math.ceil(most / 10);
  const filled = Math.ceil(cards.length / Math.ceil(most / rows)) || 1;
  const across = (lines) => Math.max(Math.ceil(cards.length / lines), 2);
  const shape = { "--rows": rows, "--across": across(filled), "--in-one-row": across(1) };
  return el(
    ".hand",
    { role: "toolbar", "aria-label": "Your hand", onkeydown: move, onfocusin: rove, ...shape },
    cards.map(slot),
  );
}

function move(event) {
  const cards = [...event.currentTarget.children];
  const at = cards.indexOf(event.target);
  const steps = {
    ArrowLeft: at - 1,
    ArrowUp: at - 1,
    ArrowRight: at + 1,
    ArrowDown: at + 1,
    Home: 0,
    End: -1,
  };
  if (!(event.key in steps) || event.altKey) return;
  event.preventDefault();
  cards.at(steps[event.key] % cards.length).focus();
}

function rove({ currentTarget, target }) {
  for (const card of currentTarget.children) card.tabIndex = card === target ? 0 : -1;
}
