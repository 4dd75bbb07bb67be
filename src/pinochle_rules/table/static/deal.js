// The score keeper's form for a deal. It goes as a real one does: bid and trump, meld, counters.

import { chips, labelled, mistake, numberBox } from "./boxes.js";
import { ofSheet } from "./complaints.js";
import { suitPicker } from "./counter.js";
import { askCounters } from "./counting.js";
import { $, button, el, fill, select } from "./dom.js";
import { rowForm } from "./entry.js";
import { askExtras, endingName } from "./extras.js";
import { askMeld } from "./melding.js";

/** What the form starts with, in the shape in which the server keeps a deal in play. */
function asEntered(page, { row, number }) {
  const { names, sides, rows } = page.sheet;
  const earlier = rows.slice(0, number ? number - 1 : undefined).findLast((each) => each.tally);
  const dealer = row?.tally.dealer ?? ((earlier?.tally.dealer ?? -1) + 1) % names.length;
  const blank = {
    step: "bid",
    outcome: "played",
    dealer,
    bidder: null,
    bid: null,
    trump: null,
    declared: [],
    facts: {},
    counters: [],
    tricks: [],
    buried: null,
    seats: [],
  };
  const { meld, melds, tricks, counters, buried, ...entry } = row?.entry ?? {};
  const hasCounters = ["played", "stopped"].includes(entry.outcome);
  const old = row
    ? { ...entry, tricks: tricks ?? [], ...(hasCounters && { counters, buried }) }
    : !number && page.inPlay;
  const deal = structuredClone({ ...blank, ...old });
  // A row from a file has only each side's meld, which then stands by its first player.
  const ofSide = (seat) => {
    const side = sides.findIndex((seats) => seats[0] === seat);
    return { meld: meld?.[side], melds: melds?.[side] ?? [] };
  };
  const seats = row ? (row.seats ?? names.map((_, seat) => ofSide(seat))) : deal.seats;
  deal.seats = names.map((_, seat) => ({ melds: [], cards: [], ...structuredClone(seats[seat]) }));
  deal.dealer ??= dealer;
  return deal;
}

const figuresOf = (deal) =>
  JSON.stringify([
    ["outcome", "dealer", "bidder", "bid", "trump", "declared", "facts", "buried"].map(
      (x) => deal[x],
    ),
    [deal.counters, deal.tricks].map((figures) => figures.join().replace(/,+$/, "")),
    deal.seats.map(({ meld, melds, cards }) => [meld, melds, cards]),
  ]);

/** `hand` is one that has been counted for a `seat`, with its `cards` and `trump`. */
export function enterDeal(page, place = {}, hand = undefined) {
  const { sheet } = page;
  const { names, sides, form: asks } = sheet;
  const isNew = !place.row && !place.number;
  const moment = page.moment();
  const deal = asEntered(page, place);
  const isIn = (seat) => asks.seats_in[deal.dealer].includes(seat);
  const extras = askExtras(sheet, deal);
  const hasBid = () => asks.has_auction && !["thrown_in", "stopped"].includes(deal.outcome);
  const hasMeld = () => extras.ending().has_meld;
  const hasCounters = () => ["played", "stopped"].includes(deal.outcome);
  // The cards are played next, while everyone's phone shows what the bidder needs.
  const isForPlay = () => isNew && step === "meld" && deal.outcome === "played";
  const steps = () => ["bid", hasMeld() && "meld", hasCounters() && "counters"].filter(Boolean);

  const dealer = select([...names.entries()], deal.dealer, {
    oninput: () => (deal.dealer = +dealer.value),
  });
  const bidder = chips(
    "Bidder",
    names.map((name, seat) => [seat, el("bdi", name)]),
    deal.bidder,
    (seat) => set({ bidder: seat }),
  );
  const bid = numberBox("The bid", deal.bid);
  const trump = suitPicker(deal.trump, setTrump);
  const auction = el(".auction", bidder, labelled("The bid", bid));
  const meld = askMeld(page, deal, {
    key: `${moment} ${place.row?.number}`,
    isIn,
    setTrump,
    changed,
  });

  const counters = askCounters(sheet, deal, isIn);

  const isBySide = place.row && !place.row.seats && sides.length < names.length;
  const pages = {
    bid: el(".step", asks.has_dealer && labelled("Dealer", dealer), auction, trump),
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
    trump.choose(suit);
    set({ trump: suit });
    attempt(meld.recount);
  }

  function changed() {
    Object.assign(deal, { bid: bid.typed() }, counters.typed());
    if (isNew) page.keepInPlay(deal, moment);
    arrange();
  }

  /** Ask only what applies. */
  function arrange() {
    if (!steps().includes(step)) step = steps().at(-1);
    for (const [name, node] of Object.entries(pages)) node.hidden = name !== step;
    for (const tab of tabs) {
      tab.hidden = !steps().includes(tab.dataset.step);
      tab.ariaCurrent = tab.dataset.step === step ? "step" : null;
    }
    auction.hidden = !hasBid();
    trump.hidden = !hasMeld();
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
    if (isNew && page.inPlay && order.indexOf(step) > order.indexOf(deal.step)) set({ step });
    arrange();
  }

  function checkBid() {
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
    const { outcome, declared, facts } = deal;
    const entry = {
      outcome,
      declared,
      facts,
      dealer: asks.has_dealer ? deal.dealer : (place.row?.entry.dealer ?? null),
    };
    if (hasBid()) Object.assign(entry, { bidder: deal.bidder, bid: deal.bid });
    if (hasMeld()) {
      await meld.recount();
      Object.assign(entry, { trump: deal.trump }, meld.read());
    }
    if (hasCounters()) Object.assign(entry, counters.read());
    const seats = deal.seats.map((own, seat) => (isIn(seat) ? own : {}));
    const isByPlayer = !isBySide || sides.some(([, ...rest]) => rest.some((x) => seats[x].meld));
    return { deal: entry, seats: hasMeld() && isByPlayer ? seats : null };
  }

  const ending = (outcome) =>
    endingName(asks.endings.find((x) => x.outcome === outcome) ?? { outcome }, sheet);
  const { node, form, save, complain } = rowForm(
    page,
    { title: `Deal ${sheet.rows.filter((row) => row.tally).length + 1}`, ...place },
    {
      fields: [
        el("nav.tabs", { "aria-label": "The steps of a deal" }, tabs),
        Object.values(pages),
        extras.node,
      ],
      buttons: next,
      read,
      explain: (error) => ofSheet(error, sheet, ending),
      saved: () => isNew && page.keepInPlay(undefined),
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
  node.addEventListener("close", () => page.flush());
  // Two phones may keep one score. What is typed on the other one takes this form's place.
  page.follow = () => {
    if (!isNew || !node.open || $("dialog.counter") || moment !== page.moment()) return;
    if (figuresOf(asEntered(page, place)) === figuresOf(deal)) return;
    node.close();
    enterDeal(page, { step });
  };
  arrange();
  focusOnStep();
  if (hand) meld.use(hand.seat, hand.cards, hand.trump);
}
