// "Try it on a deal": what the server scores for one deal, with the own rules and without them.

import { ofSheet } from "./complaints.js";
import { button, el, fill, redraw } from "./dom.js";
import { isSame } from "./entered.js";
import { endingName } from "./extras.js";
import { call } from "./line.js";
import { look } from "./look.js";
import { colour, explained, paidForGame } from "./scores.js";
import { headline, verdict } from "./sentences.js";
import { askTrialDeal } from "./trial_deal.js";
import { change, sideNames } from "./words.js";

const PAUSE = 250;
const NO_DIFFERENCE = "Your rules make no difference to this deal. Change it, to see them act.";

/** A sample with every field of the form. */
function whole(sample, sides) {
  const bySide = (value) => sides.map(() => value);
  const blank = { outcome: "played", ended_by: null, declared: [], facts: {}, bidder: null };
  const lists = { tricks: bySide(null), melds: bySide([]), scores: bySide(0) };
  return { ...blank, ...lists, ...structuredClone(sample) };
}

/** Take from a deal what the rules no longer have. */
function prune(deal, { declarations, endings, melds }) {
  deal.declared = deal.declared.filter((word) => declarations.includes(word));
  deal.melds = deal.melds.map((names) => names.filter((name) => name in melds));
  for (const name of Object.keys(deal.facts)) if (!look.facts[name]) delete deal.facts[name];
  const ending = endings.find((each) => each.outcome === deal.outcome);
  if (!ending) deal.outcome = "played";
  if (!ending?.rules[deal.ended_by]) deal.ended_by = null;
}

const effectOf = ({ row, winners, refusal }) =>
  refusal?.message ?? [row.points, row.made, row.payments, winners];

export class Trial {
  #results = el(".results");
  #form = el("div", { oninput: () => this.#soon() });
  #starts = 0;
  #asked = 0;
  #timer;

  /** `strip` stays in sight, and has the result in short. `names()` gives the players' names. */
  constructor(node, strip, names) {
    Object.assign(this, { node, strip, names });
    const start = (words, kind) => button(words, () => this.#startFrom(kind));
    this.samples = el(".buttons", start("A bid that is made", "made"), start("A set", "set"));
    fill(
      node,
      el("h3", "Try it on a deal"),
      this.#results,
      el("h4", "The deal"),
      el("p.aside", "It counts as the first of a game, so nobody has been set, and a pot is empty."),
      this.samples,
      this.#form,
    );
  }

  /** `reply` is the server's for the rules as they now stand. */
  show(reply = this.reply) {
    this.reply = reply;
    this.node.hidden = this.strip.hidden = !Object.keys(reply?.own_rules ?? {}).length;
    if (this.node.hidden) return;
    if (!reply.problem) {
      const { sides, form, samples } = reply;
      this.sheet = { names: this.names(), sides, form };
      // Another game, or another scale, needs another deal.
      const game = [sides, form.seats_in, form.counters, form.has_auction, form.bids[0]];
      if (!isSame(game, this.game)) this.#startFrom("made", samples);
      Object.assign(this, { game, starts: samples });
      prune(this.deal, form);
      this.#draw();
    }
    this.samples.hidden = !this.sheet;
    this.#score();
  }

  /** The rules have no score to show, as their text cannot be read. */
  halt(words) {
    this.#asked++;
    fill(this.#results, el("p.warning", words));
    fill(this.strip, words);
  }

  #startFrom(kind, samples = this.starts) {
    this.deal = whole(samples[kind], this.sheet.sides);
    this.#starts++;
    this.#draw();
    this.#soon();
  }

  #draw() {
    redraw(this.#form, [this.sheet, look.facts, look.own_rules, this.#starts], () => {
      this.form = askTrialDeal(this.sheet, this.deal);
      return this.form.node;
    });
  }

  #soon(delay = PAUSE) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#score(), delay);
  }

  async #score() {
    clearTimeout(this.#timer);
    if (this.reply.problem) return this.halt("No score until the rules are mended.");
    const asked = ++this.#asked;
    try {
      const scored = await call("score", { rules: this.reply.text, ...this.form.read() });
      if (asked === this.#asked) this.#tell(scored);
    } catch (error) {
      if (asked !== this.#asked) return;
      this.halt(error.message);
      if (error.code === "offline" || error.code === "too_fast") this.#soon(2000);
    }
  }

  #tell(scored) {
    const isAlike = isSame(effectOf(scored.with), effectOf(scored.without));
    fill(
      this.#results,
      isAlike && !scored.with.refusal && el("p.aside", NO_DIFFERENCE),
      this.#result("With your rules", scored.with),
      this.#result("Without them", scored.without),
    );
    const { row, refusal } = scored.with;
    const side = (name, number) => {
      const usual = scored.without.row?.points[number] ?? row.points[number];
      return el(
        `span.${colour(number)}`,
        el("bdi", name),
        " ",
        el("b", change(row.points[number])),
        usual !== row.points[number] && el("small", ` not ${change(usual)}`),
      );
    };
    const see = () => this.node.scrollIntoView({ block: "start" });
    fill(
      this.strip,
      el("div", refusal ? "The rules refuse the deal." : sideNames(this.sheet).map(side)),
      button("Why?", see, "quiet", { "aria-label": "See how the deal is scored" }),
    );
  }

  #result(title, { row, refusal, ...end }) {
    const game = { ...this.sheet, ...end };
    const ending = (outcome) => endingName({ outcome }, game);
    const told = () => [
      el("p", `${headline(game, row)}.`),
      explained(game, row),
      game.winners.length > 0 && el("p.verdict", verdict(game, [row])),
      paidForGame(game),
    ];
    const content = refusal ? el("p.warning", ofSheet(refusal, game, ending)) : told();
    return el("section", { "aria-label": title }, el("h4", title), content);
  }
}
