// The player's edge of the table: the prompt, the buttons and the hand.

import { choiceButtons } from "./choices.js";
import { $, button, confirmFirst, el, fill, redraw } from "./dom.js";
import { hand, holding } from "./hand.js";
import { wordsOn } from "./rules.js";
import { capital, counted, withCards } from "./words.js";

const DOUBLE_CLICK = { milliseconds: 400, pixels: 24 };

export class Turn {
  #prompt = el("p.prompt", { role: "status" });
  #message = el("p.message", { role: "alert" });
  #buttons = el(".choices");
  #hand = el(".holder");
  #picked = [];
  #hint = [];
  #isSending = false;
  #click = null;

  /** `acted` is called as soon as this player has chosen. */
  constructor(table, acted) {
    this.table = table;
    this.acted = acted;
    this.node = el(
      "section.turn",
      { "aria-label": "Your place" },
      el(".saying", this.#prompt, this.#message),
      this.#buttons,
      this.#hand,
    );
  }

  /** `instead` has the `words` and `buttons` of a scene in which nobody chooses. */
  show(view, atOnce, instead) {
    const moment = JSON.stringify([view.revision, view.deal_number, instead?.words]);
    if (moment !== this.moment) {
      [this.#picked, this.#hint] = [[], []];
      fill(this.#message);
    }
    Object.assign(this, { view, atOnce, instead, moment });
    this.#draw();
  }

  /** The answer to a click comes so soon that the second of two would land on the next choice. */
  isMeant(event) {
    const last = this.#click;
    const isSoon = last && event.timeStamp - last.timeStamp < DOUBLE_CLICK.milliseconds;
    // Some phones never count clicks past 1. A key's click has no count, and no place.
    const isNear =
      !event.detail || Math.hypot(event.x - last?.x, event.y - last?.y) < DOUBLE_CLICK.pixels;
    if (event.detail > 1 || (isSoon && isNear)) return false;
    this.#click = { timeStamp: event.timeStamp, x: event.x, y: event.y };
    return true;
  }

  #draw() {
    const { view, atOnce, instead, moment } = this;
    const isMine = view.choices.length > 0;
    const cards = holding(view);
    const isPicking = atOnce > 1 && cards.some((held) => held.isLegal && held.verb !== "play");
    const hasFocus =
      this.node.contains(document.activeElement) || document.activeElement === document.body;

    const waiting = view.to_act === null ? "" : `Waiting for ${view.names[view.to_act]}…`;
    const prompt = isPicking ? `Choose ${atOnce} cards to ${cards[0].verb}.` : view.prompt;
    const words = instead?.words ?? (isMine ? prompt : waiting);
    redraw(this.#prompt, [words, isMine && view.revision], () =>
      isMine ? [el("span.unseen", "Your turn. "), words] : words,
    );
    this.node.classList.toggle("mine", isMine);

    const isNewTurn = redraw(
      this.#buttons,
      [moment, isMine, this.#picked, this.#hint],
      () => instead?.buttons ?? (isMine && this.#choices(cards, isPicking)),
    );
    const hinted = isPicking ? [] : keysOf(this.#hint, cards);
    const pick = (held, event) => this.#pick(held, event, isPicking);
    redraw(
      this.#hand,
      [cards, this.#picked, hinted, isPicking],
      () =>
        view.seat !== null && hand(view, cards, { picked: this.#picked, hinted, isPicking, pick }),
    );
    if (isNewTurn && hasFocus) this.#focus();
  }

  #focus() {
    const isFresh = this.focusedAt !== this.moment;
    this.focusedAt = this.moment;
    if (!isFresh && this.node.contains(document.activeElement)) return;
    const first =
      $(".held.legal", this.node) ?? $("select", this.node) ?? $(".choices > *", this.node);
    first?.focus({ preventScroll: true });
  }

  #choices(cards, isPicking) {
    const { view } = this;
    const chosen = cards.filter((held) => this.#picked.includes(held.key));
    const others = view.choices.filter((x) => !cards.some((held) => held.action === x.text));
    const send = (event) =>
      chosen.length
        ? this.isMeant(event) && this.#act(chosen.map((held) => held.action))
        : this.#say("Pick cards from your hand first.");
    const kind = chosen.length === this.atOnce ? "main" : "";
    const words =
      chosen.length === this.atOnce
        ? counted(chosen.length, "card")
        : `${chosen.length} of ${this.atOnce}`;
    return [
      choiceButtons(others, this.#hint, (choice, event) => this.#take(choice, event)),
      button("Hint", () => this.#advise(), "quiet.hint", { "data-key": "hint" }),
      // Last, so that it is next to the hand for the keyboard.
      isPicking && button(`${capital(cards[0].verb)} ${words}`, send, kind, { "data-key": "send" }),
    ];
  }

  #pick(held, event, isPicking) {
    const { view } = this;
    if (!view.choices.length) {
      if (this.isMeant(event)) this.#say(this.instead?.words ?? "It is not your turn.");
    } else if (!isPicking || !held.isLegal) {
      // An illegal card is sent too, as only the rules can say what is wrong with it.
      if (this.isMeant(event)) this.#act([held.action]);
    } else if (event.detail < 2 || !this.#picked.includes(held.key)) {
      const others = this.#picked.filter((key) => key !== held.key);
      const isDropped = others.length < this.#picked.length;
      this.#picked = isDropped ? others : [...others, held.key].slice(-this.atOnce);
      fill(this.#message);
      this.#draw();
    }
  }

  async #take(choice, event) {
    if (!this.isMeant(event)) return;
    const { revision } = this.view;
    const act = () => this.#act([choice.text], revision);
    // In place of a card, a verb such as concede ends the deal, and is too near to slip onto.
    if (!holding(this.view).some((held) => held.isLegal) && choice.verb !== "out") return act();
    const words = await this.table.rules().then(
      (rules) => wordsOn(rules, choice.verb),
      () => [],
    );
    confirmFirst(`${choice.label}?`, words, "Yes", act);
  }

  async #act(actions, revision = this.view.revision) {
    if (this.#isSending) return;
    this.#isSending = true;
    try {
      await this.table.ask("act", { actions, revision });
      this.acted();
    } catch (error) {
      // A stale page is about to be drawn again, which says all there is to say.
      if (error.code !== "stale") this.#say(error.message);
    } finally {
      this.#isSending = false;
    }
  }

  async #advise() {
    this.#say("Thinking…", "advice");
    try {
      const { actions, revision } = await this.table.ask("hint");
      if (revision !== this.view.revision) return;
      const labels = actions.map(
        (action) => this.view.choices.find((x) => x.text === action)?.label ?? action,
      );
      this.#hint = actions;
      if (actions.length > 1) this.#picked = keysOf(actions, holding(this.view));
      this.#say(`Hint: ${labels.join(", ").replaceAll(/, \w+ /g, " ")}`, "advice");
      this.#draw();
    } catch (error) {
      this.#say(error.message);
    }
  }

  #say(words, kind = "") {
    fill(this.#message, el(`span.${kind}`, withCards(words)));
  }
}

/** The cards that actions would take, with a second copy for a repeated action. */
function keysOf(actions, cards) {
  const keys = [];
  for (const action of actions) {
    const held = cards.find((each) => each.action === action && !keys.includes(each.key));
    if (held) keys.push(held.key);
  }
  return keys;
}
