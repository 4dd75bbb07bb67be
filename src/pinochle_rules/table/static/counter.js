// Tap in a hand, and see its meld.

import { showAppraisal } from "./appraisal.js";
import { chips, labelled, mistake } from "./boxes.js";
import { $, button, confirmFirst, dialog, el, fill, select, showProblem } from "./dom.js";
import { meldersOf } from "./entered.js";
import { cardKeys } from "./keys.js";
import { SUIT_LETTERS, look, suitName } from "./look.js";
import { meldFigure } from "./panels.js";
import { sign } from "./signs.js";
import { capital, counted } from "./words.js";

/** A deal's suit, or null if the bidder has named no trump. It is undefined if neither is given. */
export const trumpOf = (deal) => deal.trump ?? (deal.facts.no_trump ? null : undefined);

/** Keep the fact `no_trump` in step with a pick, which is null for "None". */
export function noteNoTrump(deal, suit) {
  if (suit === null && look.facts.no_trump) deal.facts.no_trump = true;
  else delete deal.facts.no_trump;
}

export function suitPicker(chosen, onchange) {
  const option = (suit) => [suit, [sign(suit), el("span", capital(suitName(suit)))]];
  const none = [null, el("span", "None")];
  return chips("Trump", [...SUIT_LETTERS.map(option), none], chosen, onchange, "suits");
}

// A hand that was tapped in and not used is still there when its form is opened again.
const unused = new Map();

/**
 * `deal()` gives the deal that the hand is from. `use` is called with the `seat`, the `cards`, the
 * `trump`, and the count that was `found`. With no `seat`, it asks whose hand it is.
 */
export function countMeld({ table, sheet }, { title, key: whoseKey, seat, deal, use }) {
  const { cards, copies, hand_size: most, melds_add_up: addsUp } = sheet.form;
  const own = deal().seats[seat];
  const given = unused.get(whoseKey) ?? (addsUp ? [] : own?.cards) ?? [];
  const [meldAtFirst, counts] = [own?.meld, new Map()];
  // It is undefined until trump, or "None", has been chosen.
  let trump = trumpOf(deal());
  const result = el(".count", { role: "status" });
  const problem = el("p.problem", { role: "alert" });
  let asked = 0;
  const full = () => fill(problem, `A hand has only ${most} cards. Take one out first.`);
  const keys = cardKeys({ cards, copies, most }, given, { changed: count, full });
  const hand = keys.held;

  async function countOf(cards, suit) {
    const key = `${suit} ${cards}`;
    if (!counts.has(key)) counts.set(key, await table.ask("count", { cards, trump: suit }));
    return counts.get(key);
  }

  async function count() {
    const mine = ++asked;
    if (mine > 1) unused.set(whoseKey, hand());
    try {
      const found = await countOf(hand(), suitInUse());
      if (mine !== asked) return;
      const meld = (each) => meldFigure(each.name, each.cards, each.value);
      const unsure =
        trump === undefined && found.needs_trump && ". Choose trump for the full count";
      fill(
        result,
        el("p", el("b", `Meld ${found.total}`), ` with ${counted(hand().length, "card")}`, unsure),
        el(".shown", found.melds.map(meld)),
      );
      showProblem(problem);
    } catch (error) {
      if (mine !== asked) return;
      fill(result);
      showProblem(problem, error);
    }
  }

  const playing = meldersOf(sheet, deal());
  const whose = select([["", "—"], ...playing.map((each) => [each, sheet.names[each]])], "", {});
  const changesTrump = el("input", { type: "checkbox", onchange: count });
  const otherTrump = el("label.warning", { hidden: true });
  const picker = suitPicker(trump, (suit) => {
    trump = suit;
    const named = trumpOf(deal());
    otherTrump.hidden = !use || named === undefined || suit === named;
    if (!otherTrump.hidden) {
      const kept = named ? suitName(named) : "no trump";
      const words = ` Change the deal's trump too. If not, the hand is counted with ${kept}.`;
      fill(otherTrump, changesTrump, words);
    }
    count();
  });

  function suitInUse() {
    const isOwn = !use || (!otherTrump.hidden && changesTrump.checked);
    return (isOwn || trumpOf(deal()) === undefined ? trump : deal().trump) ?? null;
  }

  async function useHand() {
    if (seat === undefined && !whose.value) throw mistake(whose, "Choose whose hand it is.");
    const [owner, cards] = [seat ?? +whose.value, hand()];
    const suit = suitInUse();
    const isOpen = suit === null && trump === undefined;
    const found = isOpen || addsUp ? await countOf(cards, suit) : counts.get(`${suit} ${cards}`);
    if (isOpen && found.needs_trump)
      throw mistake($("input", picker), "Choose trump first, as this meld depends on it.");
    const done = () => {
      if (!node.open) return;
      node.close();
      unused.delete(whoseKey);
      use({ seat: owner, cards, trump: isOpen ? undefined : suit, found });
    };
    const { meld } = deal().seats[owner];
    if (!meld || meld === meldAtFirst) return done();
    if (addsUp) {
      const words = el("p", `${sheet.names[owner]} has ${meld} in meld by now.`);
      return confirmFirst(`Add ${found.total} to that?`, words, "Add it", done);
    }
    if (meld === found?.total) return done();
    const words = el("p", `${sheet.names[owner]} has ${meld} in meld already.`);
    confirmFirst("Replace that meld?", words, "Replace it", done);
  }

  let isAppraising = false;
  async function appraise() {
    if (isAppraising) return;
    isAppraising = true;
    try {
      const cards = hand();
      if (!cards.length) return fill(problem, "Tap in the cards of the hand first.");
      const found = await table.ask("appraise", { cards });
      showProblem(problem);
      if (node.open) showAppraisal(sheet.form, cards, found);
    } catch (error) {
      showProblem(problem, error);
    } finally {
      isAppraising = false;
    }
  }

  const onsubmit = async (event) => {
    event.preventDefault();
    if (!use || !node.open) return;
    await useHand().catch((error) => {
      showProblem(problem, error);
      error.control?.focus();
    });
  };
  const form = el(
    "form",
    { onsubmit },
    use && seat === undefined && labelled("Whose hand is it?", whose),
    picker,
    otherTrump,
    keys.node,
    result,
    el(
      ".buttons",
      problem,
      use && el("button.main", "Use this meld"),
      button("Clear", keys.clear),
      button("What is this hand worth?", appraise, "quiet.appraise"),
    ),
  );
  const node = dialog(title, form, "counter");
  count();
}
