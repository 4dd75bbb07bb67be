// The score keeper's page, for a game with real cards.

import { countMeld } from "./counter.js";
import { enterDeal } from "./deal.js";
import { $, button, confirmFirst, dialog, el, fill, redraw } from "./dom.js";
import { wholeDeal } from "./entered.js";
import { enterAdjustment } from "./entry.js";
import { deleteButton } from "./host.js";
import { inPlay } from "./in_play.js";
import { addressChoice, fetchOffer, linkRow, localWarning, needsServer } from "./links.js";
import { reach } from "./reach.js";
import { downloadButton, evening, finished } from "./results.js";
import { scoreSheet, standings } from "./scores.js";
import { headline, verdict } from "./sentences.js";
import { Unsent } from "./unsent.js";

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
  #notices = el("div", { role: "status" });

  constructor(table, { links }) {
    this.table = table;
    this.unsent = new Unsent(table, () => {
      this.#draw();
      this.follow?.();
    });
    const sharing = el("section.panel");
    table.main.className = "page";
    table.tools();
    fill(
      table.main,
      el("section.panel.totals", this.#totals, this.#notices, this.#deal, this.#tools),
      el("section.panel", el("h2", "Score sheet"), this.#rows),
      this.#games,
      links && sharing,
    );
    if (!links) return;
    fetchOffer().then((offer) =>
      fill(
        sharing,
        reach.isRemote
          ? [
              el("h2", "Let others follow the score"),
              localWarning(offer.address),
              addressChoice(offer),
              linkRow(offer.address + reach.linkTo(links.onlooker), "onlookers"),
              el("h3", "A second score keeper"),
              el("p.aside", "Whoever has this link can change the score, and delete the table."),
              linkRow(offer.address + reach.linkTo(table.secret), "a second score keeper"),
            ]
          : el(
              "p.aside",
              "This sheet is only on this device. ",
              needsServer("To follow or keep the score on several phones"),
            ),
        el(
          ".buttons",
          button("Download the sheet", () => this.download()),
          deleteButton(table),
        ),
      ),
    );
  }

  moment() {
    return `${this.sheet.table} ${this.unsent.moment}`;
  }

  download() {
    this.unsent.sent().then(() => this.table.download("score-sheet", this.sheet.game));
  }

  show(sheet) {
    this.sheet = sheet;
    this.unsent.take(sheet);
    if (sheet.winners.length) this.table.ended(sheet);
  }

  #draw() {
    const { sheet, table } = this;
    const isKeeper = sheet.role === "host";
    const isOver = sheet.winners.length > 0;
    const deal = !isOver && this.unsent.deal;
    const games = finished(sheet, sheet);
    redraw(this.#totals, sheet.revision, () => [
      isOver && el("h2.verdict", verdict(sheet, sheet.rows)),
      standings(sheet),
    ]);
    redraw(this.#notices, this.unsent.shown, () => this.unsent.notices());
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
    const use = (hand) => enterDeal(this, {}, hand);
    const count = () =>
      countMeld(this, {
        title: "Count a hand",
        key: this.moment(),
        deal: () => this.unsent.deal ?? wholeDeal(this.sheet, null),
        use: isKeeper && !isOver && use,
      });
    if (!isKeeper) return tool("Count a hand", count);
    const again = () => this.table.awaited(this.table.ask("again", { game: this.sheet.game }));
    const askAgain = () =>
      confirmFirst(
        "Play again?",
        el("p", "This game's result is kept, and can no longer be corrected here."),
        "Start the next game",
        again,
      );
    const drop = () =>
      confirmFirst("Drop this deal?", el("p", "Its bid and meld are forgotten."), "Drop it", () => {
        const send = () => {
          const { revision, drafts } = this.sheet;
          return this.table.ask("draft", { revision, drafts, in_play: null });
        };
        this.table.awaited(this.unsent.finish(send));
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
      this.table.awaited(this.table.ask("write", { revision, number }));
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
