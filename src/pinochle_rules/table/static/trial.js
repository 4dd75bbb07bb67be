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
import { change, sideNames, spaced } from "./words.js";

const PAUSE = 250;
const UNFINISHED = "No score until the rules are complete.";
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

/** A side's points, what they would have been, and what else the deal has brought it. */
function inShort({ with: { row, ledgers, winners }, without }, name, side) {
  const [points, usual] = [row.points[side], without.row?.points[side] ?? row.points[side]];
  const paid = Object.entries(ledgers)
    .filter(([, ledger]) => !ledger.is_score && ledger.sides[side])
    .map(([ledger, { sides }]) => `${spaced(ledger)} ${change(sides[side])}`);
  return el(
    `p.${colour(side)}`,
    el("bdi", name),
    el("span", el("b", change(points)), usual !== points && el("small", ` not ${change(usual)}`)),
    el("small", [...(winners.includes(side) ? ["wins"] : []), ...paid].join(", ")),
  );
}

export class Trial {
  #results = el(".results");
  #short = el("div", { role: "status" });
  #form = el("div", { oninput: () => this.#soon() });
  #starts = 0;
  #asked = 0;
  #timer;

  /** `strip` stays in sight, and has the result in short. `names()` gives the players' names. */
  constructor(node, strip, names) {
    Object.assign(this, { node, strip, names });
    const see = () => node.scrollIntoView({ block: "start" });
    fill(strip, this.#short, button("See the deal", see, "quiet"));
    const start = (words, kind) => button(words, () => this.#startFrom(kind));
    this.buttons = el(".buttons", start("Try a made bid", "made"), start("Try a set", "set"));
    fill(
      node,
      el("h3", "Try it on a deal"),
      this.buttons,
      this.#results,
      el("h4", "The deal"),
      el("p.aside", "It counts as the first of a game: nobody has been set, and a pot is empty."),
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
      if (!isSame(game, this.game)) this.deal = whole(samples.made, sides);
      Object.assign(this, { game, samples });
      prune(this.deal, form);
      this.#draw();
    }
    this.buttons.hidden = !this.sheet;
    this.#score();
  }

  #startFrom(kind) {
    this.deal = whole(this.samples[kind], this.sheet.sides);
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
    const asked = ++this.#asked;
    if (this.reply.problem) return this.#put(UNFINISHED, el("p.warning", UNFINISHED));
    try {
      const scored = await call("score", { rules: this.reply.text, ...this.form.read() });
      if (asked === this.#asked) this.#tell(scored);
    } catch (error) {
      if (asked !== this.#asked) return;
      this.#put("The deal cannot be scored yet.", el("p.warning", error.message));
      if (error.code === "offline" || error.code === "too_fast") this.#soon(2000);
    }
  }

  #tell(scored) {
    const isAlike = isSame(effectOf(scored.with), effectOf(scored.without));
    const side = (name, number) => inShort(scored, name, number);
    this.#put(
      scored.with.refusal ? "The rules refuse the deal." : sideNames(this.sheet).map(side),
      [
        isAlike && !scored.with.refusal && el("p.aside", NO_DIFFERENCE),
        this.#result("With your rules", scored.with),
        this.#result("Without them", scored.without),
      ],
    );
  }

  /** The results grow above the form, and not every browser keeps the form under the finger. */
  #put(short, results) {
    const top = () => this.#form.getBoundingClientRect().top;
    const before = top();
    fill(this.#short, short);
    fill(this.#results, results);
    if (this.#form.contains(document.activeElement)) scrollBy(0, top() - before);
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
