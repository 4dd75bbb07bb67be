// The score keeper's step for counters and tricks, by side.

import { Shares, labelled, numberBox } from "./boxes.js";
import { el, fill } from "./dom.js";
import { colour } from "./scores.js";
import { sideNames } from "./words.js";

/** `typed()` gives what the boxes have so far, and `read()` the figures for the row. */
export function askCounters(sheet, deal, isIn) {
  const { sides, form: asks } = sheet;
  const hasBuried = () => asks.has_buried && deal.outcome === "played";
  const teams = sideNames(sheet);
  const boxes = (what, old) =>
    teams.map((team, side) => numberBox(`${what} for ${team}`, old[side]));
  const [counters, tricks] = [boxes("Counters", deal.counters), boxes("Tricks", deal.tricks)];
  const buried = numberBox("Counters buried by the bidder", deal.buried);
  const playing = (all) => all.filter((_, side) => sides[side].some(isIn));
  const whole = (total) => (deal.outcome === "played" ? total : null);
  // Until trump is given, any suit is a better guess than none.
  const trump = () => deal.trump ?? (deal.facts.no_trump ? "none" : "S");
  const range = () => [asks.fewest_counters, asks.counters].map((x) => x[trump()]);
  // Where cards are left out of the deal, no box can be worked out from the others.
  const isFixed = () => range()[0] === range()[1];
  const shares = [
    new Shares(
      "in counters, with the last trick",
      () => [...(hasBuried() ? [buried] : []), ...playing(counters)],
      () => (isFixed() ? whole(range()[0]) : null),
    ),
    new Shares(
      "tricks",
      () => playing(tricks),
      () => whole(asks.tricks),
    ),
  ];
  const notes = shares.map(() => el("p.aside"));
  const bySide = (all) =>
    all.map((box, side) => el(`.side.${colour(side)}`, labelled(el("bdi", teams[side]), box)));
  const burial = el(".side", labelled("Buried by the bidder", buried));

  const node = el(
    ".step",
    el(".shares", burial, bySide(counters)),
    notes[0],
    el(
      "details",
      { open: deal.tricks.some((each) => each !== null) },
      el("summary", "Tricks, if a side took one with no counter in it"),
      el(".shares", bySide(tricks)),
      notes[1],
    ),
  );
  node.oninput = ({ target }) => shares.forEach((each) => each.typedIn(target));

  function typed() {
    const figures = (all) => all.map((box) => box.typed());
    return { counters: figures(counters), tricks: figures(tricks), buried: buried.typed() };
  }

  function refresh() {
    counters.forEach((box, side) => box.set(deal.counters[side]));
    tricks.forEach((box, side) => box.set(deal.tricks[side]));
    buried.set(deal.buried);
  }

  function show() {
    burial.hidden = !hasBuried();
    for (const all of [counters, tricks])
      all.forEach((box, side) => (box.closest(".side").hidden = !sides[side].some(isIn)));
    shares.forEach((each, at) => fill(notes[at], each.show()));
    if (deal.outcome === "played" && !isFixed()) {
      const total = `A deal has ${range().join(" to ")} in counters, with the last trick.`;
      fill(notes[0], `${total} Some cards are left out, so fill in every box.`);
    }
  }

  const read = () => ({
    buried: shares[0].read(buried),
    counters: counters.map((box) => shares[0].read(box)),
    tricks: shares[1].isEmpty ? null : tricks.map((box) => shares[1].read(box)),
  });

  return { node, typed, show, refresh, read, firstTricks: () => playing(tricks)[0] };
}
