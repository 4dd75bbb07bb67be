// Who sits where at a new table.

import { $, el, fill, select } from "./dom.js";
import { needsServer } from "./links.js";
import { keep, recall } from "./memory.js";
import { reach } from "./reach.js";
import { label, series } from "./words.js";

const COMPASS = {
  2: ["South", "North"],
  3: ["South", "West", "East"],
  4: ["South", "West", "North", "East"],
};

const BOTS = { random: "Careless", heuristic: "Steady", search: "Strong" };
export const botName = (name) => `${Object.hasOwn(BOTS, name) ? BOTS[name] : label(name)} bot`;

/** A person and each of the server's bots, as values and labels. */
export const whoMayPlay = (bots) => [
  ["", "A person"],
  ...Object.keys(bots).map((name) => [name, botName(name)]),
];

export class Players {
  #typed = recall("players") ?? [];
  #sides = [];

  constructor(node, bots) {
    this.node = node;
    this.bots = bots;
    for (const type of ["input", "change"])
      node.addEventListener(type, () => keep("players", this.#typed));
  }

  draw(sides, hasBots) {
    this.#sides = sides;
    const seats = sides.flat().sort((one, other) => one - other);
    const rows = seats.map((seat) => this.#row(seat, hasBots));
    const teams = sides.map((side) => series(side.map((seat) => `${seat + 1}`)));
    const partners = sides.length < seats.length && ` Partners: ${teams.join("; ")}.`;
    const links = reach.isRemote
      ? hasBots && " Each person gets a link of their own."
      : hasBots && [" People share this device. ", needsServer("To play on several phones")];
    fill(
      this.node,
      el("p.aside", "Seats go in the order of play.", partners, links),
      rows,
      hasBots && this.#about(),
    );
  }

  get seated() {
    return this.#sides.flat().map((_, seat) => ({
      name: this.#typed[seat].name.trim() || this.#usualName(seat),
      bot: this.#typed[seat].bot,
    }));
  }

  #about() {
    const told = Object.entries(this.bots).map(([name, words]) =>
      el("p", el("b", botName(name)), `: ${words}`),
    );
    return el("details.aside", el("summary", "How the bots play"), told);
  }

  #usualName(seat) {
    return COMPASS[this.#sides.flat().length]?.[seat] ?? `Player ${seat + 1}`;
  }

  #row(seat, hasBots) {
    const player = (this.#typed[seat] ??= { name: "", bot: seat ? "heuristic" : null });
    if (player.bot && !(player.bot in this.bots)) player.bot = "heuristic";
    const name = el("input", {
      "aria-label": `Name of player ${seat + 1}`,
      value: player.name,
      placeholder: this.#usualName(seat),
      maxlength: 24,
      autocomplete: "off",
      enterkeyhint: "next",
      onkeydown: (event) => {
        if (event.key !== "Enter" || event.isComposing) return;
        event.preventDefault();
        ([...this.node.querySelectorAll("input")][seat + 1] ?? $("#deal")).focus();
      },
      oninput: () => (player.name = name.value),
    });
    const who = select(whoMayPlay(this.bots), player.bot ?? "", {
      "aria-label": `Who plays seat ${seat + 1}`,
      onchange: () => (player.bot = who.value || null),
    });
    return el(
      ".player",
      el("span.number", { "aria-hidden": "true" }, seat + 1),
      name,
      hasBots && who,
    );
  }
}
