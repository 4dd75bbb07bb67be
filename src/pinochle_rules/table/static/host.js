// The host's page: the links to send, and who plays each seat.

import { button, confirmFirst, dialog, el, fill, redraw } from "./dom.js";
import { addressChoice, fetchOffer, linkRow, localWarning, needsServer } from "./links.js";
import { nameForm } from "./naming.js";
import { botName, whoMayPlay } from "./players.js";
import { reach } from "./reach.js";
import { afterGame } from "./replay.js";
import { evening, finished } from "./results.js";
import { standings } from "./scores.js";
import { isOver } from "./words.js";

export function deleteButton(table) {
  const words = el(
    "p",
    `Its games and score sheets are gone for good${reach.isRemote ? ", and its links stop working" : ""}.`,
  );
  const ask = () => confirmFirst("Delete this table?", words, "Delete it", table.delete);
  return button("Delete the table", ask, "quiet", { "data-key": "delete" });
}

export class HostPage {
  #seats = el("section.panel");
  #game = el("section.panel");
  #games = el("section.panel");

  constructor(table) {
    this.table = table;
    table.main.className = "page";
    table.tools();
    fill(table.main, this.#seats, this.#game, this.#games);
    fetchOffer().then((offer) => {
      this.offer = offer;
      this.show(this.state);
    });
  }

  show(state) {
    this.state = state;
    if (!this.offer) return;
    const { players, links, view, notice } = state;
    const { address } = this.offer;
    redraw(this.#seats, players, () => [
      reach.isRemote
        ? [
            el("h2", "Send each player their link"),
            el("p.aside", "Whoever has a seat's link sees its cards. Take your own seat here."),
            localWarning(address),
            addressChoice(this.offer),
          ]
        : [
            el("h2", "The seats"),
            el("p.aside", "Take turns at this device. ", needsServer("To play on several phones")),
          ],
      players.map((player, seat) => this.#seat(player, seat, links.seats[seat])),
      el(
        ".guest",
        el("h3", "Onlookers ", el("small", "see no hands")),
        this.#link(links.onlooker, "onlookers", "Watch"),
      ),
    ]);
    const hasEnded = isOver(view);
    const again = () => this.table.awaited(this.table.ask("again", { game: state.game }));
    const { takeAway } = this.table;
    const games = finished(state, view);
    redraw(
      this.#games,
      [games.length, view.names],
      () =>
        games.length > 0 && [
          el("h2", "The games so far"),
          evening(state, games, (number) => afterGame(this.table, state, number)),
        ],
    );
    redraw(
      this.#game,
      [state.game, view.scores, view.deal_number, hasEnded, notice, view.names],
      () => [
        el("h2", `Game ${state.game}${hasEnded ? " is over" : `, deal ${view.deal_number}`}`),
        standings(view),
        notice && el("p.problem", notice),
        reach.isRemote &&
          el(
            "p.aside",
            "This page is the host's. Keep its address to yourself: it leads to every seat.",
          ),
        el(
          ".buttons",
          hasEnded ? button("Play again", again, "main") : button("Download the game", takeAway),
          !hasEnded && this.#abandonButton(state.game),
          deleteButton(this.table),
        ),
      ],
    );
    if (hasEnded) this.table.ended(view);
  }

  #abandonButton(game) {
    const words = el("p", "It ends for everyone, and nobody wins. The deal in play is not scored.");
    const abandon = () => this.table.awaited(this.table.ask("abandon", { game }));
    const ask = () => confirmFirst("Abandon this game?", words, "Abandon it", abandon);
    return button("Abandon the game", ask, "", { "data-key": "abandon" });
  }

  #link(secret, whose, words) {
    const href = reach.linkTo(secret);
    const more = { href, "aria-label": `${words}: ${whose}`, "data-key": `open ${whose}` };
    const open = el("a.button", more, words);
    return reach.isRemote ? linkRow(this.offer.address + href, whose, open) : el(".link", open);
  }

  #seat({ name, bot, present }, seat, secret) {
    const choose = () => {
      const option = ([value, words]) =>
        button(words, (event) => {
          if (event.detail > 1) return;
          menu.close();
          this.table.awaited(this.table.ask("seat", { seat, bot: value || null }));
        });
      const menu = dialog(
        `Who plays for ${name}?`,
        [
          el(".menu", whoMayPlay(this.offer.bots).map(option)),
          nameForm(this.table, seat, name, () => menu.close()),
        ],
        "small",
      );
    };
    const attributes = { "aria-label": `Change who plays for ${name}`, "data-key": `who ${seat}` };
    const where = reach.isRemote && (present ? "is at the table" : "is away");
    const status = el("small", bot ? `is the ${botName(bot).toLowerCase()}` : where);
    return el(
      ".guest",
      el(
        ".who",
        el("h3", el("bdi", name), " ", status),
        button("Change", choose, "quiet", attributes),
      ),
      secret && this.#link(secret, name, "Sit here"),
    );
  }
}
