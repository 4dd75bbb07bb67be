// The player's edge of the table: the prompt, the buttons and the hand.

import { choiceButtons, isUnfamiliar } from "./choices.js";
import { ofMove } from "./complaints.js";
import { $, button, confirmFirst, el, fill, redraw, showProblem } from "./dom.js";
import { hand, holding } from "./hand.js";
import { hintWords, showWorths } from "./hints.js";
import { reach } from "./reach.js";
import { wordsOn } from "./rules.js";
import { markIfLate } from "./waiting.js";
import { actionWords, capital, counted, withCards } from "./words.js";

const DOUBLE_CLICK = { milliseconds: 400, pixels: 24 };

export class Turn {
  #prompt = el("p.prompt", { role: "status" });
  #message = el("p.message", { role: "alert" });
  #buttons = el(".choices");
  #hand = el(".holder");
  #picked = [];
  #hint = null;
  #isSending = false;
  /** A move whose answer is late: its `words`, and the `keys` of its cards and its button. */
  #late = null;
  #click = null;

  /** `send` is given the `actions` that this player has chosen, and their `revision`. */
  constructor(table, send) {
    this.table = table;
    this.send = send;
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
    const moment = JSON.stringify([
      view.events.at(-1).seq,
      view.legal_actions,
      view.hand,
      instead?.words,
    ]);
    if (moment !== this.moment) {
      [this.#picked, this.#hint, this.#late] = [[], null, null];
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

  /** Show that a move is waiting, if the `reply` to it is late. */
  waitFor(reply, words, keys = []) {
    const { moment } = this;
    fill(this.#message);
    return markIfLate(reply, (isLate) => {
      this.#late = isLate && moment === this.moment ? { words, keys } : null;
      if (this.#late) this.#say([words, `: waiting for ${reach.name}…`], "waiting");
      else $(".waiting", this.#message)?.remove();
      this.#draw();
    });
  }

  #draw() {
    const { view, atOnce, instead, moment } = this;
    const isMine = view.choices.length > 0;
    const cards = holding(view);
    const isPicking = cards.some((held) => held.isLegal && held.verb !== "play");
    const hasFocus =
      this.node.contains(document.activeElement) || document.activeElement === document.body;

    const waiting = view.to_act === null ? "" : `Waiting for ${view.names[view.to_act]}…`;
    const prompt =
      isPicking && atOnce > 1
        ? `Choose ${atOnce} cards to ${cards[0].verb}.`
        : view.prompt?.replace(" (1 of 1)", "");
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
    const sent = this.#late?.keys ?? [];
    // They are not drawn again, which would put a stepper back to its lowest amount.
    for (const each of this.#buttons.querySelectorAll("button"))
      each.ariaBusy = sent.includes(each.dataset.key) ? "true" : null;
    const hinted = isPicking ? [] : keysOf(this.#hint?.actions ?? [], cards);
    const pick = (held, event) => this.#pick(held, event, isPicking);
    redraw(
      this.#hand,
      [cards, this.#picked, hinted, sent, isPicking],
      () =>
        view.seat !== null &&
        hand(view, cards, { picked: this.#picked, hinted, sent, isPicking, pick }),
    );
    if (isNewTurn && hasFocus) this.#focus();
  }

  #focus() {
    const isFresh = this.focusedAt !== this.moment;
    this.focusedAt = this.moment;
    if (!isFresh && this.node.contains(document.activeElement)) return;
    const first =
      $(".held.legal", this.node) ??
      $("select", this.node) ??
      $(".choices > .main:last-child", this.node) ??
      $(".choices > *", this.node);
    first?.focus({ preventScroll: true });
  }

  #choices(cards, isPicking) {
    const { view, atOnce } = this;
    const hint = this.#hint;
    // Where some cards go only if they must, they become legal once the others have gone.
    const chosen = cards
      .filter((held) => this.#picked.includes(held.key))
      .sort((one, other) => other.isLegal - one.isLegal);
    const others = view.choices.filter((x) => !cards.some((held) => held.action === x.text));
    const isWhole = chosen.length === atOnce;
    const verb = capital(cards[0]?.verb ?? "");
    const act = () =>
      this.#act(
        chosen.map((held) => held.action),
        [...chosen.map((held) => held.key), "send"],
        view.revision,
      );
    // Beside another choice, a rule may let a player stop short.
    const mayStopShort = chosen.length > 0 && others.length > 0;
    const send = (event) => {
      if (!this.isMeant(event)) return;
      if (isWhole) act();
      else confirmFirst(`${verb} only ${counted(chosen.length, "card")}?`, null, "Yes", act);
    };
    const words =
      isWhole || atOnce === 1 ? counted(atOnce, "card") : `${chosen.length} of ${atOnce}`;
    const more = { "data-key": "send", disabled: !isWhole && !mayStopShort };
    const take = (...given) => this.#take(...given);
    return [
      choiceButtons(others, hint?.actions ?? [], take, (each) => this.#about(each)),
      hint?.worths.length
        ? button("Why?", () => showWorths(hint), "quiet.hint", { "data-key": "hint" })
        : button("Hint", () => this.#advise(), "quiet.hint", { "data-key": "hint" }),
      // Last, so that it is next to the hand for the keyboard.
      isPicking && button(`${verb} ${words}`, send, isWhole ? "main" : "", more),
    ];
  }

  #pick(held, event, isPicking) {
    if (this.#late) return;
    const { view } = this;
    const isForced = holding(view).filter((each) => each.isLegal).length < this.atOnce;
    if (!view.choices.length) {
      if (this.isMeant(event)) this.#say(this.instead?.words ?? "It is not your turn.");
    } else if (!isPicking || !(held.isLegal || isForced)) {
      // An illegal card is sent too, as only the rules can say what is wrong with it.
      if (this.isMeant(event)) this.#act([held.action], [held.key]);
    } else if (event.detail < 2 || !this.#picked.includes(held.key)) {
      const others = this.#picked.filter((key) => key !== held.key);
      const isDropped = others.length < this.#picked.length;
      this.#picked = isDropped ? others : [...others, held.key].slice(-this.atOnce);
      fill(this.#message);
      this.#draw();
    }
  }

  #about(verb) {
    return this.table.rules().then(
      (rules) => wordsOn(rules, verb),
      () => [],
    );
  }

  async #take(choice, event, isWeighed) {
    if (this.#late || !this.isMeant(event)) return;
    const { revision } = this.view;
    const act = () => this.#act([choice.text], [choice.text, choice.verb], revision);
    if (isWeighed || !isUnfamiliar(choice)) return act();
    confirmFirst(`${choice.label}?`, await this.#about(choice.verb), "Yes", act);
  }

  async #act(actions, keys, revision = this.view.revision) {
    if (this.#isSending) return;
    this.#isSending = true;
    try {
      await this.waitFor(this.send({ actions, revision }), actionWords(actions), keys);
    } catch (error) {
      // A stale page is about to be drawn again, which says all there is to say.
      if (error.code !== "stale") this.#complain(error);
    } finally {
      this.#isSending = false;
    }
  }

  async #advise() {
    if (this.#late) return;
    this.#say("Thinking…", "advice");
    try {
      const hint = await this.table.ask("hint");
      if (hint.revision !== this.view.revision) return;
      this.#hint = hint;
      if (!hint.actions[0].startsWith("play "))
        this.#picked = keysOf(hint.actions, holding(this.view));
      this.#say(hintWords(hint), "advice");
      this.#draw();
    } catch (error) {
      this.#complain(error);
    }
  }

  #complain(error) {
    showProblem(this.#message, error, el("span", withCards(ofMove(error))));
  }

  #say(words, kind = "") {
    showProblem(this.#message, null, el(`span.${kind}`, words));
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
