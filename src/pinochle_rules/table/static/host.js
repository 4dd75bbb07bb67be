// The host's page: the links to send, and who plays each seat.

import { button, confirmFirst, dialog, el, fill, redraw } from "./dom.js";
import { call } from "./line.js";
import { linkTo } from "./memory.js";
import { whoMayPlay } from "./players.js";
import { afterGame } from "./replay.js";
import { evening, finished } from "./results.js";
import { standings } from "./scores.js";

const isLoopback = /^(localhost|127\..*|\[::1\])$/.test(location.hostname);

/** The server's bots, and the address by which friends reach it. */
export async function fetchOffer() {
  const offer = await call("offer").catch(() => ({ bots: {} }));
  return { bots: offer.bots, address: (isLoopback && offer.url) || location.origin };
}

export function localWarning(address) {
  const words =
    "These links work only on this computer. For friends elsewhere, start the server with ";
  const isLocal = isLoopback && address === location.origin;
  return isLocal && el("p.aside", words, el("code", "--host 0.0.0.0"), ".");
}

export function linkRow(address, secret, whose, open) {
  const key = (part) => ({ "data-key": `${part} ${whose}` });
  const field = el("input", {
    readonly: true,
    value: address + linkTo(secret),
    "aria-label": `Link for ${whose}`,
    onfocus: () => field.select(),
    ...key("link"),
  });
  const copy = async ({ target }) => {
    field.select();
    // Over plain HTTP there is no navigator.clipboard.
    const isCopied = document.execCommand("copy");
    target.focus();
    fill(target, isCopied ? "Copied" : "Copy");
    setTimeout(() => fill(target, "Copy"), 2000);
  };
  return el(
    ".link",
    field,
    button("Copy", copy, "", { "aria-label": `Copy the link for ${whose}`, ...key("copy") }),
    open &&
      el(
        "a.button",
        { href: linkTo(secret), "aria-label": `${open}: ${whose}`, ...key("open") },
        open,
      ),
  );
}

export function deleteButton(table) {
  const words = el(
    "p",
    "Its games and score sheets are gone for good, and its links stop working.",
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
      el("h2", "Send each player their link"),
      el("p.aside", "Whoever has a seat's link sees its cards. Take your own seat here."),
      localWarning(address),
      players.map((player, seat) => this.#seat(player, seat, links.seats[seat])),
      el(
        ".guest",
        el("h3", "Onlookers ", el("small", "see no hands")),
        linkRow(address, links.onlooker, "onlookers", "Watch"),
      ),
    ]);
    const isOver = view.winners.length > 0;
    const again = () => this.table.ask("again", { game: state.game }).catch(this.table.tellOf);
    const games = finished(state, view);
    redraw(
      this.#games,
      games.length,
      () =>
        games.length > 0 && [
          el("h2", "The games so far"),
          evening(state, games, (number) => afterGame(this.table, state, number)),
        ],
    );
    redraw(this.#game, [state.game, view.scores, view.deal_number, isOver, notice], () => [
      el("h2", `Game ${state.game}${isOver ? " is over" : `, deal ${view.deal_number}`}`),
      standings(view),
      notice && el("p.problem", notice),
      el(
        "p.aside",
        "This page is the host's. Keep its address to yourself: it leads to every seat.",
      ),
      el(".buttons", isOver && button("Play again", again, "main"), deleteButton(this.table)),
    ]);
  }

  #seat({ name, bot, present }, seat, secret) {
    const choose = () => {
      const option = ([value, words]) =>
        button(words, (event) => {
          if (event.detail > 1) return;
          menu.close();
          this.table.ask("seat", { seat, bot: value || null }).catch(this.table.tellOf);
        });
      const menu = dialog(
        `Who plays for ${name}?`,
        el(".menu", whoMayPlay(this.offer.bots).map(option)),
        "small",
      );
    };
    const attributes = { "aria-label": `Change who plays for ${name}`, "data-key": `who ${seat}` };
    const status = el("small", bot ? `is the ${bot} bot` : present ? "is at the table" : "is away");
    return el(
      ".guest",
      el(
        ".who",
        el("h3", el("bdi", name), " ", status),
        button("Change", choose, "quiet", attributes),
      ),
      secret && linkRow(this.offer.address, secret, name, "Sit here"),
    );
  }
}
