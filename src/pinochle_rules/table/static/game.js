// The page of a player or an onlooker. It shows one scene after another.

import { $, button, confirmFirst, dialog, el, fill, redraw } from "./dom.js";
import { newDraft } from "./drafts.js";
import { caption, felt, trick } from "./felt.js";
import { keep, known } from "./memory.js";
import { nameForm } from "./naming.js";
import { melds, panel } from "./panels.js";
import { reach } from "./reach.js";
import { afterGame } from "./replay.js";
import { finished, showEvening, tally } from "./results.js";
import { scenesFor } from "./scenes.js";
import { scoreSheet, standings } from "./scores.js";
import { Turn } from "./turn.js";
import { isOver, sentence, spoken, titleOf } from "./words.js";

const MOST_BEHIND = 30;
const WAITING = {
  meld: "The meld is counted.",
  score: "The deal is over.",
  over: "The game is over.",
};

export class GamePage {
  #scenes = [];
  #score = el(".score");
  #notice = el("p.notice", { role: "status" });
  #felt = el("section.felt", { "aria-label": "The table" });
  #log = el("ol.log");
  #sheet = el("div");
  #news = el("div.unseen", { role: "log" });

  constructor(table) {
    this.table = table;
    this.turn = new Turn(table, async (move) => {
      await table.ask("act", { ...move, game: this.state.game });
      table.moved();
      this.#goOn(true);
    });
    table.main.className = "game";
    table.tools(button("More", () => this.#more()));
    fill(
      table.main,
      el(".play", this.#score, this.#notice, this.#felt, this.turn.node),
      el(
        "aside",
        el("section", el("h2", "Score sheet"), this.#sheet),
        el(
          "section.story",
          el("h2", "This deal"),
          el(
            ".scroll",
            { tabindex: 0, role: "group", "aria-label": "What has happened, latest first" },
            this.#log,
          ),
        ),
      ),
      this.#news,
    );
    // A held key would go on to play whatever comes under it next.
    this.turn.node.addEventListener("keydown", (event) => {
      if (event.repeat && event.key === "Enter") event.preventDefault();
    });
  }

  show(state) {
    if (state.game > this.state?.game) return this.#offer(state);
    const before = this.state?.view;
    // Only a database that is put back from a copy goes backwards.
    if (state.game < this.state?.game || state.view.revision < before?.revision)
      return location.reload();
    this.state = state;
    state.view.final_payments = state.final_payments;
    if (before?.revision !== state.view.revision) this.#scenes.push(...scenesFor(before, state));
    if (this.#scenes.length > MOST_BEHIND) [this.#scenes, this.scene] = [this.#scenes.slice(-1)];
    const isFree = !this.scene || (this.isSpent && !this.#waitsForPlayer());
    if (isFree && this.#scenes.length) this.#next();
    else this.#draw();
  }

  stop() {
    clearTimeout(this.timer);
  }

  /** Someone has dealt the next game. A player may still be reading how the last one ended. */
  #offer(next) {
    const hasSeenTheEnd = isOver(this.state.view);
    this.next = next;
    if (hasSeenTheEnd && this.#isPlaying() && !this.wantsNext) return this.#draw();
    this.#join();
    if (!hasSeenTheEnd) this.#evening();
  }

  #join() {
    const { next } = this;
    this.state = this.scene = this.next = this.wantsNext = undefined;
    this.#scenes = [];
    this.show(next);
  }

  #isPlaying() {
    const { seat, players } = this.state;
    return seat !== null && !players[seat].bot;
  }

  #waitsForPlayer() {
    return this.scene.panel && this.#isPlaying();
  }

  /** A player who has acted or has read enough waits for no timer. */
  #goOn(hasActed) {
    if (hasActed && !this.scene.view.choices.length) return;
    if (hasActed && this.scene.view.revision === this.state.view.revision) this.isSpent = true;
    else if (this.#scenes.length) this.#next();
  }

  #next() {
    clearTimeout(this.timer);
    this.scene = this.#scenes.shift();
    this.isSpent = false;
    this.timer = setTimeout(() => {
      this.isSpent = true;
      if (this.#scenes.length && !this.#waitsForPlayer()) this.#next();
    }, this.scene.hold);
    this.#news.append(...this.scene.news.map((event) => el("p", spoken(event))));
    while (this.#news.children.length > 20) this.#news.firstChild.remove();
    this.#draw();
  }

  #draw() {
    const { scene, state } = this;
    // A scene that has been overtaken offers no choices.
    const isLive = !this.#scenes.length && this.#isPlaying();
    const view = isLive ? scene.view : { ...scene.view, choices: [] };
    const moment = [state.game, view.revision, view.events.at(-1).seq, scene.panel];
    const standIn =
      state.seat !== null &&
      !this.#isPlaying() &&
      "A bot is playing your seat. The host can give it back.";
    const { counters, buried } = scene.outlook?.needs ?? {};
    const needed =
      counters > 0 &&
      `The bid needs ${counters} in counters${buried ? ", with those buried" : " in all"}`;
    redraw(this.#notice, [state.notice, standIn], () => state.notice || standIn);
    redraw(this.#score, [view.scores, view.target, view.ledgers, view.names], () =>
      standings(view),
    );
    redraw(this.#felt, [moment, !scene.panel && state.players], () =>
      scene.panel
        ? el(
            `.over.${scene.panel}-panel`,
            { tabindex: 0, role: "group", "aria-label": WAITING[scene.panel] },
            panel(scene, scene.panel === "over" && this.#afterwards()),
          )
        : felt(view, state.players, scene.news, needed),
    );
    const handOver = isLive && !scene.panel ? this.#handOver(view) : undefined;
    this.turn.show(
      view,
      scene.view.at_once,
      scene.panel ? { words: this.#waiting(), buttons: this.#buttons(scene.panel) } : handOver,
    );
    this.turn.node.classList.toggle("covered", !!handOver);
    if (scene.panel === "over") this.table.ended(view);
    const rows = view.sheet.slice(
      0,
      isOver(view) || scene.panel === "score" ? undefined : view.deal_number - 1,
    );
    redraw(this.#sheet, [state.game, rows.length, view.end_reason, view.names], () =>
      scoreSheet(view, rows),
    );
    const told = view.events
      .filter((event) => !["hand", "score", "ledger"].includes(event.type))
      .toReversed();
    redraw(this.#log, moment, () =>
      told.map((event) => el(`li.${event.type === "trick" ? "strong" : ""}`, sentence(event))),
    );
    document.title = document.title.replace(
      /^(Your turn · )?/,
      view.choices.length ? "Your turn · " : "",
    );
  }

  /** On a published site, people share the device. */
  #handOver({ to_act: next, seat, names }) {
    if (reach.isRemote || next === null || next === seat || this.state.players[next].bot) return;
    const take = (event) => this.turn.isMeant(event) && this.table.handOver(next);
    return {
      words: `Hand the device to ${names[next]}.`,
      buttons: button(`I am ${names[next]}`, take, "main"),
    };
  }

  #buttons(kind) {
    if (kind !== "over") {
      const goOn = (event) => this.turn.isMeant(event) && this.#goOn();
      return button(kind === "meld" ? "Continue" : "Next deal", goOn, "main");
    }
    if (this.next) return button("Join the next game", () => this.#join(), "main");
    const again = () => {
      this.wantsNext = true;
      this.table.awaited(this.table.ask("again", { game: this.state.game }));
    };
    return this.state.seat !== null && button("Play again", again, "main");
  }

  #waiting() {
    if (this.scene.panel !== "over" || !this.next) return WAITING[this.scene.panel];
    return this.next.view.choices.length
      ? "Your turn in the next game."
      : "The next game has been dealt.";
  }

  #afterwards() {
    const { state, table } = this;
    const games = finished(state, state.view);
    return [
      games.length > 1 && tally(state, games),
      el(".buttons.afterwards", afterGame(table, state, state.game)),
    ];
  }

  #evening() {
    const { state, table } = this;
    showEvening(state, finished(state, state.view), (number) => afterGame(table, state, number));
  }

  /** The first page, with these rules and players filled in. */
  async #startAnother() {
    const { toml, text = toml, look } = await this.table.rules();
    keep("kind", "game");
    newDraft(text, titleOf(look.title));
    keep(
      "players",
      this.state.players.map(({ name, bot }) => ({ name, bot })),
    );
    location.assign(reach.home);
  }

  #more() {
    const { view, outlook } = this.scene;
    const host = known(this.state.table)?.host;
    const then = (act) => () => {
      menu.close();
      act();
    };
    const show = (title, content) =>
      button(
        title,
        then(() => dialog(title, content(), "small")),
      );
    const last = { ...view, trick: [], events: [] };
    const lastTrick = () => el(".felt.alone", trick(last, view.seat ?? 0, []), caption(last));
    const words = el("p", "Your side loses, and the game ends for everyone.");
    const forfeit = () => this.table.awaited(this.table.ask("forfeit", { game: this.state.game }));
    const rename = () => {
      const form = nameForm(this.table, view.seat, view.names[view.seat], () => box.close());
      const box = dialog("Change your name", form, "small");
    };
    const items = [
      show("Score sheet", () => scoreSheet(view, view.sheet)),
      view.meld.flat().length > 0 && show("The meld", () => melds(view, outlook)),
      view.last_trick && show("The last trick", lastTrick),
      finished(this.state, view).length > 0 &&
        button(
          "The games so far",
          then(() => this.#evening()),
        ),
      isOver(view) &&
        button("A new table, with other rules or players", () =>
          this.#startAnother().catch(this.table.tellOf),
        ),
      this.#isPlaying() && button("Change your name", then(rename)),
      host &&
        el("a.button", { href: reach.linkTo(host) }, reach.isRemote ? "Seats and links" : "Seats"),
      host && !isOver(view) && button("Download the game", then(this.table.takeAway)),
      this.#isPlaying() &&
        !isOver(view) &&
        button(
          "Give up the game",
          then(() => confirmFirst("Give up the game?", words, "Give up", forfeit)),
        ),
    ];
    const menu = dialog("This table", el(".menu", items), "small");
    $(".menu button", menu).focus();
  }
}
