// The score keeper's page, for a game with real cards.

import { countMeld } from "./counter.js";
import { enterDeal } from "./deal.js";
import { $, button, confirmFirst, dialog, el, fill, redraw } from "./dom.js";
import { enterAdjustment } from "./entry.js";
import { deleteButton, fetchOffer, linkRow, localWarning } from "./host.js";
import { inPlay } from "./in_play.js";
import { keep, recall } from "./memory.js";
import { downloadButton, evening, finished } from "./results.js";
import { scoreSheet, standings } from "./scores.js";
import { headline, verdict } from "./sentences.js";

const PAUSE = 500;
const NEXT_STEP = {
  bid: "Go on with the deal",
  meld: "Enter the meld",
  counters: "Enter the counters",
};

export class KeeperPage {
  #totals = el("div", { role: "status" });
  #deal = el(".in-play", { role: "status" });
  #tools = el(".buttons");
  #rows = el("div");
  #games = el("section.panel");
  #timer;

  constructor(table, { links }) {
    this.table = table;
    const sharing = el("section.panel");
    table.main.className = "page";
    table.tools();
    fill(
      table.main,
      el("section.panel.totals", this.#totals, this.#deal, this.#tools),
      el("section.panel", el("h2", "Score sheet"), this.#rows),
      this.#games,
      links && sharing,
    );
    if (!links) return;
    fetchOffer().then(({ address }) =>
      fill(
        sharing,
        el("h2", "Let others follow the score"),
        localWarning(address),
        linkRow(address, links.onlooker, "onlookers"),
        el(
          ".buttons",
          button("Download the sheet", () => table.download("score-sheet", this.sheet.game)),
          deleteButton(table),
        ),
      ),
    );
  }

  /** It changes when a deal is scored, and not for a penalty or a correction. */
  moment() {
    return `${this.sheet.game} ${this.sheet.rows.filter((row) => row.tally).length}`;
  }

  /** The deal in play, with what this browser has typed and the server has yet to store. */
  get inPlay() {
    const unsent = this.#unsent();
    return unsent ? unsent.deal : this.sheet.in_play;
  }

  /** Null drops the deal in play, and undefined says that it has been scored. */
  keepInPlay(deal, moment = this.moment()) {
    if (moment !== this.moment()) return; // Another phone has scored the deal that this form has.
    keep(`in play ${this.sheet.table}`, deal === undefined ? null : { deal, moment });
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), PAUSE);
  }

  flush() {
    clearTimeout(this.#timer);
    this.#draw();
    const unsent = this.#unsent();
    if (!unsent) return;
    const stored = () => {
      if (JSON.stringify(this.#unsent()) !== JSON.stringify(unsent)) return;
      // The state that has it may come after the reply.
      this.sheet.in_play = unsent.deal;
      keep(`in play ${this.sheet.table}`, null);
    };
    const request = { revision: this.sheet.revision, in_play: unsent.deal };
    this.table.ask("draft", request).then(stored, () => {}); // The next state brings another try.
  }

  show(sheet) {
    this.sheet = sheet;
    // What was typed for a deal that has since been scored must not come back.
    if (sheet.role === "host" && !this.#unsent()) keep(`in play ${sheet.table}`, null);
    this.flush();
    this.follow?.();
  }

  #unsent() {
    const unsent = this.sheet.role === "host" && recall(`in play ${this.sheet.table}`);
    return unsent?.moment === this.moment() ? unsent : null;
  }

  #draw() {
    const { sheet, table } = this;
    const isKeeper = sheet.role === "host";
    const isOver = sheet.winners.length > 0;
    const deal = !isOver && this.inPlay;
    const games = finished(sheet, sheet);
    redraw(this.#totals, sheet.revision, () => [
      isOver && el("h2.verdict", verdict(sheet, sheet.rows)),
      standings(sheet),
    ]);
    redraw(this.#deal, [deal, sheet.outlook], () => deal && inPlay(sheet, deal, sheet.outlook));
    redraw(this.#tools, [isOver, sheet.game, deal?.step, !sheet.outlook?.refusal], () =>
      this.#buttons(isKeeper, isOver, deal),
    );
    redraw(this.#rows, sheet.revision, () => [
      scoreSheet(sheet, sheet.rows, (row) => isKeeper && this.#corrections(row)),
      sheet.rows.length > 0 &&
        el(
          "p.aside",
          "Open a row to see how it was scored",
          isKeeper ? ", to correct it, or to put back one that was left out before it." : ".",
        ),
    ]);
    redraw(
      this.#games,
      [sheet.game, sheet.revision],
      () =>
        sheet.game > 1 && [
          el("h2", "The games so far"),
          evening(sheet, games, (number) => downloadButton(table, "score-sheet", number)),
        ],
    );
  }

  #buttons(isKeeper, isOver, deal) {
    const tool = (words, act, kind, key = words) => button(words, act, kind, { "data-key": key });
    const use = (cards, trump, seat) => enterDeal(this, {}, { seat, cards, trump });
    const count = () =>
      countMeld(this, {
        title: "Count a hand",
        key: this.moment(),
        trump: this.inPlay?.trump,
        use: isKeeper && !isOver && use,
        asksWhose: true,
      });
    if (!isKeeper) return tool("Count a hand", count);
    const again = () => this.table.ask("again", { game: this.sheet.game }).catch(this.table.tellOf);
    const askAgain = () =>
      confirmFirst(
        "Play again?",
        el("p", "This game's result is kept, and can no longer be corrected here."),
        "Start the next game",
        again,
      );
    const drop = () =>
      confirmFirst("Drop this deal?", el("p", "Its bid and meld are forgotten."), "Drop it", () => {
        this.keepInPlay(null);
        this.flush();
      });
    return [
      isOver
        ? tool("Play again", askAgain, "main", "deal")
        : tool(
            deal ? NEXT_STEP[this.sheet.outlook?.refusal ? "bid" : deal.step] : "Enter a deal",
            () => enterDeal(this),
            "main",
            "deal",
          ),
      tool("Count a hand", count),
      tool("Penalty or bonus", () => enterAdjustment(this)),
      deal && tool("Drop this deal", drop, "quiet"),
    ];
  }

  #corrections(row) {
    const { number } = row;
    const { revision } = this.sheet;
    const key = { "data-key": `row ${number}` }; // Once the rows are drawn again, its summary.
    const correct = () => (row.tally ? enterDeal : enterAdjustment)(this, { row });
    const remove = () => {
      $("[data-key=deal]").focus({ preventScroll: true });
      this.table.ask("write", { revision, number }).catch(this.table.tellOf);
    };
    const words = el("p", `${headline(this.sheet, row)}. Later rows are scored again.`);
    const ask = () => confirmFirst(`Remove row ${number}?`, words, "Remove it", remove);
    const insert = () => {
      const item = (title, enter) =>
        button(title, () => {
          menu.close();
          enter(this, { number });
        });
      const items = [item("A deal", enterDeal), item("A penalty or bonus", enterAdjustment)];
      const menu = dialog(`What came before row ${number}?`, el(".menu", items), "small");
    };
    return el(
      ".buttons",
      button(`Correct row ${number}`, correct, "", key),
      button("Insert before", insert, "", { "aria-label": `Insert before row ${number}`, ...key }),
      button("Remove", ask, "quiet", { "aria-label": `Remove row ${number}`, ...key }),
    );
  }
}
