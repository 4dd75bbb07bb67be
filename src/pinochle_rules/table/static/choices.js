// A button for each choice that is not a card in the hand. Any verb will do, a plugin's too.

import { face } from "./cards.js";
import { $, button, dialog, el, fill, select } from "./dom.js";
import { nameOf, suitName } from "./look.js";
import { sign } from "./signs.js";
import { capital, counted, label, named, series, withCards } from "./words.js";

const MOST_BUTTONS = 4;
const EVERYDAY = ["bid", "pass", "trump", "give", "bury", "play", "draw", "meld"];

/** A house rule's verb, which a player may not know, and which may end the deal. */
export const isUnfamiliar = (choice) => !EVERYDAY.includes(choice.verb);

const isNoTrump = (choice) => choice.text === "trump none";
const isAmount = (choice) => choice.text === `${choice.verb} ${choice.amount}`;

/**
 * `take` is called with a choice, the click, and whether it was picked with some care, from a list.
 * `about` gives what the rules say of a verb.
 */
export function choiceButtons(choices, hinted, take, about) {
  const groups = new Map();
  for (const choice of choices) {
    const key = `${choice.verb} ${isAmount(choice)}`;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(choice);
  }
  return [...groups.values()].map((group) => {
    if (group.length > MOST_BUTTONS && isAmount(group[0])) return stepper(group, hinted, take);
    const most = isUnfamiliar(group[0]) ? 1 : MOST_BUTTONS + group.some(isNoTrump);
    if (group.length > most || group[0].verb === "meld") return menu(group, hinted, take, about);
    return group.map((choice) => single(choice, hinted, take));
  });
}

const trumpWords = ({ suit }) =>
  suit ? [sign(suit), el("span", capital(suitName(suit)))] : [el("span", "No trump")];

function single(choice, hinted, take) {
  const isSuit = isNoTrump(choice) || (choice.verb === "trump" && choice.suit !== null);
  const words = isSuit
    ? trumpWords(choice)
    : [choice.suit !== null && [sign(choice.suit), " "], ...withCards(choice.label)].flat();
  const kind = `${isSuit ? "suit" : ""}.${hinted.includes(choice.text) ? "hinted" : ""}`;
  const more = { "data-key": choice.text, "aria-label": isSuit && choice.label };
  return button(words, (event) => take(choice, event), kind, more);
}

/** The same meld may be laid from other copies of its cards, and for other points. */
function meld(choice, hinted, take) {
  const cards = choice.cards.map((card, at) => ({ card, isLaid: choice.stars[at] > 0 }));
  const laid = series(cards.filter((each) => each.isLaid).map((each) => nameOf(each.card)));
  const drawn = ({ card, isLaid }) => el(`span.${isLaid ? "on-table" : ""}`, face(card));
  const words = [
    el(
      "span.what",
      named(choice.name ?? "meld"),
      choice.points !== null && el("b", ` ${counted(choice.points, "point")}`),
    ),
    el("span.cards", cards.map(drawn)),
    el("small", laid ? `Already on the table: ${laid}` : "All from your hand"),
  ];
  const kind = `meld.${hinted.includes(choice.text) ? "hinted" : ""}`;
  return button(words, (event) => take(choice, event), kind, { "data-key": choice.text });
}

function card(choice, hinted, take) {
  const kind = `key.${hinted.includes(choice.text) ? "hinted" : ""}`;
  const more = {
    "data-key": choice.text,
    "aria-label": `${label(choice.verb)} ${nameOf(choice.cards[0])}`,
  };
  return button(face(choice.cards[0]), (event) => take(choice, event), kind, more);
}

/** A button that opens a list, where a row of buttons would crowd out the table. */
function menu(choices, hinted, take, about) {
  const { verb } = choices[0];
  const areCards = choices.every((each) => each.text === `${verb} ${each.cards[0]}`);
  const item = verb === "meld" ? meld : areCards ? card : single;
  const open = () => {
    const words = el("div");
    if (isUnfamiliar(choices[0])) about(verb).then((found) => fill(words, found));
    const choose = (choice, event) => {
      if (event.detail > 1) return;
      node.close();
      take(choice, event, true);
    };
    const items = choices.map((each) => item(each, hinted, choose));
    const node = dialog(
      label(verb),
      [el(`.menu.${areCards ? "of-cards" : ""}`, items), words],
      "small",
    );
    $(".menu .hinted", node)?.focus();
  };
  const isHinted = choices.some((choice) => hinted.includes(choice.text));
  const kind = `${verb === "meld" || areCards ? "main" : ""}.${isHinted ? "hinted" : ""}`;
  return button(`${label(verb)}…`, open, kind, { "data-key": verb, "aria-haspopup": "dialog" });
}

/** One of many amounts, such as a bid. */
function stepper(choices, hinted, take) {
  const { verb } = choices[0];
  const advised = choices.find((choice) => hinted.includes(choice.text));
  const options = choices.map((choice) => [choice.text, choice.amount]);
  const list = select(options, advised?.text, {
    "aria-label": `Amount to ${verb}`,
    "data-key": `${verb} amount`,
  });
  const chosen = () => choices[list.selectedIndex];
  const kind = advised ? "main.hinted" : "main";
  const go = button(chosen().label, (event) => take(chosen(), event, true), kind, {
    "data-key": verb,
  });
  list.onchange = () => fill(go, chosen().label);
  const step = (by, words, name) => {
    const move = () => {
      list.selectedIndex = Math.min(Math.max(list.selectedIndex + by, 0), choices.length - 1);
      list.onchange();
    };
    return button(words, move, "step", { "aria-label": name, "data-key": `${verb} ${name}` });
  };
  return el(".stepper", step(-1, "−", "Lower"), list, step(1, "+", "Higher"), go);
}
