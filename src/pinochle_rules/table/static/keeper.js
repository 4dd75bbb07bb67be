// The score keeper's page, for a game with real cards.

import { countMeld } from "./counter.js";
import { button, confirmFirst, el, fill, redraw } from "./dom.js";
import { enterAdjustment, enterDeal } from "./entry.js";
import { deleteButton, fetchOffer, linkRow, localWarning } from "./host.js";
import { headline, scoreSheet, standings, verdict } from "./scores.js";

export class KeeperPage {
  #totals = el("div", { role: "status" });
  #tools = el(".buttons");
  #rows = el("div");

  constructor(table, { links }) {
    this.table = table;
    const sharing = el("section.panel");
    table.main.className = "page";
    table.tools();
    fill(
      table.main,
      el("section.panel.totals", this.#totals, this.#tools),
      el("section.panel", el("h2", "Score sheet"), this.#rows),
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
          button("Download the sheet", () => table.download("score-sheet")),
          deleteButton(table),
        ),
      ),
    );
  }

  show(sheet) {
    this.sheet = sheet;
    const isKeeper = sheet.role === "host";
    const isOver = sheet.winners.length > 0;
    const tool = (words, act, kind) => button(words, act, kind, { "data-key": words });
    redraw(this.#totals, sheet.revision, () => [
      isOver && el("h2.verdict", verdict(sheet)),
      standings(sheet),
    ]);
    redraw(this.#tools, isOver, () => [
      isKeeper && !isOver && tool("Enter a deal", () => enterDeal(this), "main"),
      tool("Count a hand", () => countMeld(this)),
      isKeeper && tool("Penalty or bonus", () => enterAdjustment(this)),
    ]);
    redraw(this.#rows, sheet.revision, () => [
      scoreSheet(sheet, sheet.rows, (row) => isKeeper && this.#corrections(row)),
      sheet.rows.length > 0 &&
        el(
          "p.aside",
          `Open a row to see how it was scored${isKeeper ? ", or to correct it" : ""}.`,
        ),
    ]);
  }

  #corrections(row) {
    const { number } = row;
    const { revision } = this.sheet;
    const correct = () => (row.tally ? enterDeal : enterAdjustment)(this, row);
    const remove = () => this.table.ask("write", { revision, number }).catch(this.table.tellOf);
    const words = el("p", `${headline(this.sheet, row)}. Later rows are scored again.`);
    const ask = () => confirmFirst(`Remove row ${number}?`, words, "Remove it", remove);
    return el(".buttons", button(`Correct row ${number}`, correct), button("Remove", ask, "quiet"));
  }
}
