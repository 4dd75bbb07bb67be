// The score keeper's form for a deal. It goes as a real one does: bid and trump, meld, counters.

import { chips, labelled, mistake, numberBox } from "./boxes.js";
import { neededFact, ofSheet } from "./complaints.js";
import { noteNoTrump, suitPicker, trumpOf } from "./counter.js";
import { askCounters } from "./counting.js";
import { $, button, el, fill, redraw, select } from "./dom.js";
import { changedKeys, dealOfRow, meldersOf, partsOf, setPart, wholeDeal } from "./entered.js";
import { rowForm } from "./entry.js";
import { askExtras, endingName } from "./extras.js";
import { look } from "./look.js";
import { askMeld } from "./melding.js";

const SCORED_ELSEWHERE =
  "Another phone has scored this deal. To change it, close this form and correct its row.";

/** What the form starts with. */
function asEntered({ sheet, unsent }, { row, number }) {
  if (row) return dealOfRow(sheet, row);
  if (!number) return unsent.deal ?? wholeDeal(sheet, null);
  const { dealer_due: due, tally } = sheet.rows[number - 1];
  const isFirst = !sheet.rows.slice(0, number - 1).some((each) => each.tally);
  // Before the first deal, it is the seat that would have passed the deal to that row's dealer.
  const before = tally ? (tally.dealer + sheet.names.length - 1) % sheet.names.length : 0;
  return wholeDeal(sheet, null, isFirst ? before : due);
}

/** `hand` is one that has been counted, as `countMeld` gives it. */
export function enterDeal(page, place = {}, hand = undefined) {
  if (page.showSaving) return page.showSaving();
  const { sheet, unsent } = page;
  const { names, sides, form: asks } = sheet;
  const isNew = !place.row && !place.number;
  const moment = page.moment();
  // Once another phone has scored the deal in play, this form is on its own.
  const isInPlay = () => isNew && moment === page.moment();
  const deal = asEntered(page, place);
  let shown = partsOf(deal);
  let [late, isSaving] = [{}, false];
  let asksDealer = asks.has_dealer;
  const isIn = (seat) => asks.seats_in[deal.dealer]?.includes(seat) ?? true;
  // A row may have a side's meld by any of its players, and a correction must not lose it.
  const hadMeld = deal.seats.map((own) => place.row && own.meld > 0);
  const mayMeld = (seat) =>
    meldersOf(sheet, deal).includes(seat) ||
    (hadMeld[seat] && isIn(seat) && deal.bidder === place.row.entry.bidder);
  let extras = askExtras(sheet, deal);
  const [extrasNode, notices] = [el("div", extras.node), el("div", { role: "status" })];
  const hasBid = () => asks.has_auction && !["thrown_in", "stopped"].includes(deal.outcome);
  const hasMeld = () => extras.ending().has_meld;
  const isCounted = () => !Object.keys(deal.facts).some((name) => look.facts[name]?.stops_count);
  const hasCounters = () => ["played", "stopped"].includes(deal.outcome) && isCounted();
  // The cards are played next, while everyone's phone shows what the bidder needs.
  const isForPlay = () => isNew && step === "meld" && deal.outcome === "played";
  const steps = () => ["bid", hasMeld() && "meld", hasCounters() && "counters"].filter(Boolean);

  const dealers = [...(deal.dealer === null ? [["", "—"]] : []), ...names.entries()];
  const dealer = select(dealers, deal.dealer, {
    oninput: () => (deal.dealer = dealer.value ? +dealer.value : null),
  });
  const dealing = labelled("Dealer", dealer);
  const bidder = chips(
    "Bidder",
    names.map((name, seat) => [seat, el("bdi", name)]),
    deal.bidder,
    (seat) => set({ bidder: seat }),
  );
  const bid = numberBox("The bid", deal.bid);
  // Where the bidder may name no trump, "None" says so, and is not chosen until it is picked.
  const picked = () => (look.facts.no_trump ? trumpOf(deal) : deal.trump);
  const trump = suitPicker(picked(), setTrump);
  const auction = el(".auction", bidder, labelled("The bid", bid));
  const meld = askMeld(page, deal, {
    key: `${moment} ${place.row?.number}`,
    mayMeld,
    setTrump,
    changed,
  });

  const counters = askCounters(sheet, deal, isIn);

  const isBySide = place.row && !place.row.seats && sides.length < names.length;
  const pages = {
    bid: el(".step", dealing, auction, trump),
    meld: el(
      ".step",
      isBySide &&
        el("p.aside", "This row has each side's meld only, which stands by its first player."),
      meld.node,
    ),
    counters: counters.node,
  };
  const titles = {
    bid: asks.has_auction ? "Bid and trump" : "Trump",
    meld: "Meld",
    counters: "Counters",
  };
  const tabs = Object.entries(titles).map(([step, words]) =>
    button(words, () => goTo(step), "", { "data-step": step }),
  );
  const next = button("Next", () => attempt(goOn), "main");
  let step = hand ? "meld" : (place.step ?? deal.step);

  function set(values) {
    Object.assign(deal, values);
    changed();
  }

  function setTrump(suit) {
    noteNoTrump(deal, suit);
    set({ trump: suit ?? null });
    trump.choose(picked());
    meld.recount().catch(() => {});
  }

  function changed() {
    Object.assign(deal, { bid: bid.typed() }, counters.typed());
    const before = shown;
    shown = partsOf(deal);
    if (isInPlay()) unsent.enter(before, shown);
    else if (isNew) for (const key of changedKeys(before, shown)) late[key] = shown[key];
    arrange();
  }

  /** Two phones may keep one score. What is entered on the other one appears here. */
  function follow() {
    const isLate = isNew && !isInPlay() && !isSaving;
    if (isNew)
      redraw(notices, [unsent.shown, isLate], () => [
        isLate && el("p.warning.clash", SCORED_ELSEWHERE),
        unsent.notices(),
      ]);
    const now = isInPlay() ? partsOf(asEntered(page, place)) : shown;
    const keys = changedKeys(shown, now);
    for (const key of keys) setPart(deal, key, now[key]);
    shown = now;
    if (keys.some((key) => /^(ending|facts)/.test(key))) {
      extras = askExtras(sheet, deal);
      fill(extrasNode, extras.node);
    }
    if (keys.length) {
      dealer.value = deal.dealer ?? "";
      bidder.choose(deal.bidder);
      bid.set(deal.bid);
      trump.choose(picked());
      meld.refresh();
      counters.refresh();
      arrange();
    }
    meld.recount().catch(() => {}); // Saving asks again.
  }

  /** Ask only what applies. */
  function arrange() {
    if (!steps().includes(step)) step = steps().at(-1);
    for (const [name, node] of Object.entries(pages)) node.hidden = name !== step;
    for (const tab of tabs) {
      tab.hidden = !steps().includes(tab.dataset.step);
      tab.ariaCurrent = tab.dataset.step === step ? "step" : null;
    }
    dealing.hidden = !asksDealer;
    auction.hidden = !hasBid();
    trump.hidden = !extras.ending().has_trump;
    bidder.querySelectorAll(".chip").forEach((chip, seat) => (chip.hidden = !isIn(seat)));
    counters.show();
    meld.show();
    const isLast = step === steps().at(-1);
    next.hidden = isLast;
    next.classList.toggle("main", !place.row);
    fill(next, isForPlay() ? "Play the cards" : "Next");
    save.hidden = !isLast && !place.row;
  }

  function goTo(wanted) {
    step = wanted;
    const order = Object.keys(pages);
    if (isNew && unsent.deal && order.indexOf(step) > order.indexOf(deal.step)) set({ step });
    arrange();
  }

  function checkBid() {
    if (asksDealer && deal.dealer === null) throw mistake(dealer, "Choose the dealer.");
    if (!hasBid()) return;
    if (deal.bidder === null || !isIn(deal.bidder))
      throw mistake($(".chip:not([hidden]) input", bidder), "Choose the bidder.");
    if (bid.read() === null) throw mistake(bid, "Give the bid.");
    if (asks.bids.includes(deal.bid)) return;
    const [below, above] = [
      asks.bids.findLast((x) => x < deal.bid),
      asks.bids.find((x) => x > deal.bid),
    ];
    const nearest = [below, above].filter((each) => each !== undefined).join(" or ");
    throw mistake(bid, `There is no bid of ${deal.bid} at this table. The nearest is ${nearest}.`);
  }

  function goOn() {
    checkBid();
    if (step === "meld") meld.read();
    const isDone = isForPlay();
    step = steps()[steps().indexOf(step) + 1];
    set({ step });
    if (isDone) node.close();
    else focusOnStep();
  }

  function focusOnStep() {
    const inSight = [...pages[step].querySelectorAll("input, select")].filter(
      (x) => x.offsetParent,
    );
    (
      inSight.find((each) => each.type === "text" && step !== "bid" && !each.value) ?? inSight[0]
    )?.focus();
  }

  async function attempt(job) {
    try {
      await job();
    } catch (error) {
      complain(error);
    }
  }

  async function read() {
    checkBid();
    if (hasMeld()) await meld.recount();
    if (isInPlay() && unsent.hasClash)
      throw mistake($("button", notices), "Two phones disagree. Choose which figure to keep.");
    const { outcome, declared, facts } = deal;
    const entry = {
      outcome,
      ended_by: deal.ended_by,
      declared,
      facts,
      dealer: asksDealer ? deal.dealer : (place.row?.entry.dealer ?? null),
    };
    if (hasBid()) Object.assign(entry, { bidder: deal.bidder, bid: deal.bid });
    if (extras.ending().has_trump) entry.trump = deal.trump;
    if (hasMeld()) Object.assign(entry, meld.read());
    if (hasCounters()) Object.assign(entry, counters.read());
    const seats = deal.seats.map((own, seat) => (mayMeld(seat) ? own : {}));
    const isByPlayer = !isBySide || sides.some(([, ...rest]) => rest.some((x) => seats[x].meld));
    const request = { deal: entry, seats: hasMeld() && isByPlayer ? seats : null };
    if (isInPlay()) return { ...request, drafts: page.sheet.drafts };
    // A row that is inserted leaves alone the next deal, which another phone may have begun.
    if (isNew && page.sheet.in_play)
      return { ...request, number: page.sheet.rows.length + 1, insert: true };
    return request;
  }

  async function around(write) {
    isSaving = true;
    try {
      await (isInPlay() ? unsent.finish(write) : write());
      late = {};
    } catch (error) {
      // What this form has may not be in the row that another phone has saved meanwhile.
      if (isNew && !isInPlay()) late = { ...shown };
      isSaving = false;
      follow();
      throw error;
    }
  }

  /** The sheet may ask for more than the form has. */
  function explain(error) {
    if (error.code === "tricks_needed") error.control = counters.firstTricks();
    if (error.code === "ending_needed") {
      error.control = [...extrasNode.querySelectorAll("select")].at(-1);
      return "The score depends on which rule ended the deal. Choose one under “Why”.";
    }
    if (error.code === "dealer_needed") [asksDealer, error.control] = [true, dealer];
    const fact = neededFact(error);
    if (fact) error.control = $(`[data-fact="${CSS.escape(fact)}"] :is(input, select)`, extrasNode);
    return ofSheet(error, sheet, ending);
  }

  const ending = (outcome) =>
    endingName(asks.endings.find((x) => x.outcome === outcome) ?? { outcome }, sheet);
  const { node, form, save, complain } = rowForm(
    page,
    { title: `Deal ${sheet.rows.filter((row) => row.tally).length + 1}`, ...place },
    {
      fields: [
        notices,
        el("nav.tabs", { "aria-label": "The steps of a deal" }, tabs),
        Object.values(pages),
        extrasNode,
      ],
      buttons: next,
      read,
      explain,
      around,
    },
  );
  form.addEventListener("input", changed);
  form.addEventListener("sought", ({ target }) => {
    target.closest("details")?.setAttribute("open", "");
    goTo(Object.keys(pages).find((name) => pages[name].contains(target)) ?? step);
  });
  // Enter moves on to the next step, as a deal is not ready to save before its last.
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("input") || !save.hidden) return;
    event.preventDefault();
    attempt(goOn);
  });
  node.addEventListener("close", () => {
    unsent.enterLate(late);
    late = {};
    unsent.flush();
  });
  page.follow = () => node.open && follow();
  arrange();
  focusOnStep();
  if (hand) meld.use(hand);
  follow();
}
