// A button for each choice that is not a card in the hand. Any verb will do, a plugin's too.

import { SUITS, sign } from "./cards.js";
import { $, button, dialog, el, fill, select } from "./dom.js";
import { capital, label, withCards } from "./words.js";

const MOST_BUTTONS = 4;

const isAmount = (choice) => choice.text === `${choice.verb} ${choice.amount}`;

/** `take` is called with a choice and the click. */
export function choiceButtons(choices, hinted, take) {
  const groups = new Map();
  for (const choice of choices) {
    const key = `${choice.verb} ${isAmount(choice)}`;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(choice);
  }
  return [...groups.values()].map((group) => {
    if (group.length > MOST_BUTTONS && isAmount(group[0])) return stepper(group, hinted, take);
    if (group.length > MOST_BUTTONS || group[0].verb === "meld") return menu(group, hinted, take);
    return group.map((choice) => single(choice, hinted, take));
  });
}

function single(choice, hinted, take) {
  const isSuit = choice.verb === "trump" && choice.suit !== null;
  const words = isSuit
    ? [sign(choice.suit), el("span", capital(SUITS[choice.suit]))]
    : withCards(choice.label);
  const kind = `${isSuit ? "suit" : ""}.${hinted.includes(choice.text) ? "hinted" : ""}`;
  const more = { "data-key": choice.text, "aria-label": isSuit && choice.label };
  return button(words, (event) => take(choice, event), kind, more);
}

/** A button that opens a list, where a row of buttons would crowd out the table. */
function menu(choices, hinted, take) {
  const { verb } = choices[0];
  const open = () => {
    const choose = (choice, event) => {
      if (event.detail > 1) return;
      node.close();
      take(choice, event);
    };
    const node = dialog(
      label(verb),
      el(
        ".menu",
        choices.map((x) => single(x, hinted, choose)),
      ),
      "small",
    );
    $(".menu .hinted", node)?.focus();
  };
  const kind = choices.some((choice) => hinted.includes(choice.text)) ? "main.hinted" : "main";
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
  const go = button(chosen().label, (event) => take(chosen(), event), kind, { "data-key": verb });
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
