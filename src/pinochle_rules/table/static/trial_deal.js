// The deal on which own rules are tried: the score keeper's questions, all on one page.

import { chips, labelled, mistake, numberBox } from "./boxes.js";
import { noteNoTrump, suitPicker, trumpOf } from "./counter.js";
import { askCounters } from "./counting.js";
import { button, el, fill, select, typedNumber } from "./dom.js";
import { meldersOf } from "./entered.js";
import { askExtras } from "./extras.js";
import { colour } from "./scores.js";
import { named, sideNames } from "./words.js";

/** It changes `deal` in place, and tells of that by an input event. `read()` gives the request. */
export function askTrialDeal(sheet, deal) {
  const { names, form: asks } = sheet;
  const teams = sideNames(sheet);
  const isIn = (seat) => asks.seats_in[deal.dealer].includes(seat);
  const mayMeld = (side) => meldersOf(sheet, deal).some((x) => sheet.sides[side].includes(x));
  const hasBid = () => asks.has_auction && !["thrown_in", "stopped"].includes(deal.outcome);
  const hasCounters = () => ["played", "stopped"].includes(deal.outcome);
  const set = (values) => {
    Object.assign(deal, values);
    node.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const part = (title, ...content) => el("fieldset.plain", el("legend", title), content);
  const ofSide = (side, box, more) =>
    el(`.side.${colour(side)}`, labelled(el("bdi", teams[side]), box), more);

  const dealer = select([...names.entries()], deal.dealer, {
    oninput: () => (deal.dealer = +dealer.value),
  });
  const players = names.map((name, seat) => [seat, el("bdi", name)]);
  const bidder = chips("Bidder", players, deal.bidder, (seat) => set({ bidder: seat }));
  const bid = numberBox("The bid", deal.bid);
  const auction = el(".auction", bidder, labelled("The bid", bid));
  const trump = suitPicker(trumpOf(deal), (suit) => {
    noteNoTrump(deal, suit);
    set({ trump: suit });
  });
  const extras = askExtras(sheet, deal);

  function byName(side) {
    const list = el(".named");
    const put = (melds) => {
      set({ melds: deal.melds.with(side, melds) });
      draw();
    };
    const remover = (name, place) => {
      const remove = () => {
        put(deal.melds[side].toSpliced(place, 1));
        add.focus();
      };
      const more = { "aria-label": `Take ${named(name)} from ${teams[side]}` };
      return button(`${named(name)} ×`, remove, "quiet", more);
    };
    const draw = () => fill(list, deal.melds[side].map(remover));
    const all = Object.keys(asks.melds).map((name) => [name, named(name)]);
    const add = select([["", "Name a meld that is part of it…"], ...all], "", {
      "aria-label": `Name a meld of ${teams[side]}`,
      onchange: () => {
        if (add.value) put([...deal.melds[side], add.value]);
        add.value = "";
      },
    });
    draw();
    return [list, add];
  }
  const melds = teams.map((team, side) => numberBox(`Meld for ${team}`, deal.meld[side]));
  const meldRows = melds.map((box, side) => ofSide(side, box, asks.has_melds && byName(side)));
  const meld = part("Meld", el(".shares", meldRows));
  const counters = askCounters(sheet, deal, isIn);
  const counting = part("Counters", counters.node);
  // A phone's keypad for numbers has no minus.
  const totals = teams.map((team, side) =>
    el("input", {
      "aria-label": `Total of ${team}`,
      value: deal.scores[side],
      autocomplete: "off",
    }),
  );
  const before = part(
    "Totals before the deal",
    el(
      ".shares",
      totals.map((box, side) => ofSide(side, box)),
    ),
  );
  const dealing = asks.has_dealer && labelled("Dealer", dealer);
  const node = el(
    ".trial-deal.entry",
    extras.node,
    dealing,
    auction,
    trump,
    meld,
    counting,
    before,
  );

  function arrange() {
    Object.assign(deal, counters.typed(), {
      bid: bid.typed(),
      meld: melds.map((box) => box.typed()),
      scores: totals.map((box) => typedNumber(box.value) ?? 0),
    });
    auction.hidden = !hasBid();
    trump.hidden = !extras.ending().has_trump;
    meld.hidden = !extras.ending().has_meld;
    counting.hidden = !hasCounters();
    bidder.querySelectorAll(".chip").forEach((chip, seat) => (chip.hidden = !isIn(seat)));
    meldRows.forEach((row, side) => (row.hidden = !mayMeld(side)));
    counters.show();
  }

  function read() {
    const { outcome, ended_by, declared, facts, dealer, scores } = deal;
    const entry = { outcome, ended_by, declared, facts, dealer };
    const wrong = totals[scores.findIndex((each) => !Number.isInteger(each))];
    if (wrong) throw mistake(wrong, `${wrong.ariaLabel} needs a whole number, in digits.`);
    if (hasBid()) Object.assign(entry, { bidder: deal.bidder, bid: bid.read() });
    if (!trump.hidden) entry.trump = deal.trump;
    if (!meld.hidden) {
      entry.meld = melds.map((box, side) => (mayMeld(side) ? (box.read() ?? 0) : 0));
      if (asks.has_melds) entry.melds = deal.melds.map((x, side) => (mayMeld(side) ? x : []));
    }
    if (hasCounters()) Object.assign(entry, counters.read());
    return { deal: entry, scores };
  }

  node.addEventListener("input", arrange);
  arrange();
  return { node, read };
}
