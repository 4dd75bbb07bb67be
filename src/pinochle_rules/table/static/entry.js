// The forms that enter a row of the score sheet, or correct one.

import { countMeld, suitPicker } from "./counter.js";
import { button, dialog, el, fill, select, typedNumber } from "./dom.js";
import { askExtras } from "./extras.js";
import { keep, recall } from "./memory.js";
import { label, sideNames } from "./words.js";

const OUTCOMES = {
  played: "Played out",
  conceded: "The bidder conceded",
  set: "Set without play",
  thrown_in: "Thrown in",
  stopped: "Stopped in play",
  made: "Made, with no count",
  failed: "Failed, with no count",
};

let ids = 0;

function labelled(words, control) {
  control.id = `entry-${++ids}`;
  return el(".field", el("label", { for: control.id }, words), control);
}

function numberBox(words, value) {
  const attributes = { "aria-label": words, value, inputmode: "numeric", autocomplete: "off" };
  const box = el("input", attributes);
  box.typed = () => {
    const parts = box.value.split("+").map(typedNumber); // Partners may add their meld here.
    return parts.every(Number.isInteger) ? parts.reduce((a, b) => a + b) : typedNumber(box.value);
  };
  box.read = (blank) => {
    const typed = box.typed() ?? blank;
    if (typed === null || Number.isInteger(typed)) return typed;
    box.focus();
    throw new Error(`${words} needs a whole number.`);
  };
  return box;
}

/** `read` gives the fields of the request. What was typed stays until the row is stored. */
function enter(page, title, row, fields, read, saved) {
  const problem = el("p.problem", { role: "alert" });
  const save = el("button.main", "Save");
  let { revision } = page.sheet;
  const onsubmit = async (event) => {
    event.preventDefault();
    save.disabled = true;
    try {
      await page.table.ask("write", { revision, number: row?.number ?? null, ...read() });
      saved?.();
      node.close();
    } catch (error) {
      fill(problem, error.message);
      // Rows may have moved up, so only a new row is safe to send again.
      if (error.code === "stale" && !row) {
        revision = page.sheet.revision;
        fill(
          problem,
          `The sheet has changed meanwhile, and now has ${page.sheet.rows.length} rows. If this one is not among them, save it again.`,
        );
      }
      save.disabled = false;
    }
  };
  const form = el("form", { onsubmit }, fields, el(".buttons", problem, save));
  const node = dialog(row ? `Correct row ${row.number}` : title, form, "entry");
  return form;
}

export function enterAdjustment(page, row) {
  const old = row?.entry ?? {};
  const side = select([...sideNames(page.sheet).entries()], old.side, {});
  const sign = select(
    [
      [-1, "Penalty"],
      [1, "Bonus"],
    ],
    old.points > 0 ? 1 : -1,
    {},
  );
  const points = numberBox("Points", row && Math.abs(old.points));
  const reason = el("input", { value: old.reason, placeholder: "Renege", maxlength: 80 });
  const fields = el(
    ".fields",
    labelled("For", side),
    labelled("Kind", sign),
    labelled("Points", points),
    labelled("Reason", reason),
  );
  const read = () => ({
    adjustment: {
      side: +side.value,
      points: sign.value * Math.abs(points.read()),
      reason: reason.value.trim(),
    },
  });
  enter(page, "Penalty or bonus", row, fields, read);
}

export function enterDeal(page, row) {
  const { names, form: asks } = page.sheet;
  const old = row?.entry ?? { outcome: "played", declared: [] };
  const isPossible = ([name]) =>
    asks.outcomes.includes(name) && (asks.has_auction || !["conceded", "set"].includes(name));
  const outcome = select(Object.entries(OUTCOMES).filter(isPossible), old.outcome, {
    onchange: arrange,
  });
  const bidder = select(
    [["", "Choose…"], ...names.map((name, seat) => [seat, name])],
    old.bidder,
    {},
  );
  const bid = numberBox("The bid", old.bid);
  const buried = numberBox("Counters buried", old.buried || null);
  const teams = sideNames(page.sheet);
  const [meld, counters, tricks] = ["meld", "counters", "tricks"].map((part) =>
    teams.map((team, side) => numberBox(`${label(part)} for ${team}`, old[part]?.[side])),
  );
  // The last side has the rest, so that correcting one side's counters is enough.
  if (old.outcome === "played") counters.at(-1).value = "";
  const declared = asks.declarations.map((word) =>
    el("input", { type: "checkbox", value: word, checked: old.declared.includes(word) }),
  );

  const extras = askExtras(page.sheet, old, teams, labelled);

  const count = (side) => {
    const use = (total, trump) => {
      meld[side].value = meld[side].value.trim() ? `${meld[side].value}+${total}` : total;
      if (trump) form.elements.trump.value = trump;
      form.dispatchEvent(new Event("input"));
    };
    countMeld(page, { title: `A hand of ${teams[side]}`, trump: form.elements.trump.value, use });
  };
  const ofSide = (team, side) =>
    el(
      `fieldset.side.side-${side % 4}`,
      el("legend", el("bdi", team)),
      labelled("Meld", meld[side]),
      button("Count", () => count(side), "", { "aria-label": `Count a hand of ${team}` }),
      extras.meldsOf(side),
      el(".in-play", labelled("Counters", counters[side]), labelled("Tricks", tricks[side])),
    );
  const auction = el(".fields.pair", labelled("Bidder", bidder), labelled("Bid", bid));
  const burial = labelled("Counters buried by the bidder", buried);
  const note = el("p.aside.in-play");
  const fields = [
    labelled("How it ended", outcome),
    auction,
    extras.fields,
    suitPicker(old.trump, arrange),
    teams.map(ofSide),
    burial,
    note,
    declared.length > 0 &&
      el(
        "fieldset.plain",
        el("legend", "Declared"),
        el(
          ".chips",
          declared.map((box) => el("label.chip", box, declaration(box.value, names))),
        ),
      ),
  ];

  const hasBid = () => asks.has_auction && !["thrown_in", "stopped"].includes(outcome.value);
  const isPlayed = () => ["played", "stopped"].includes(outcome.value);
  const hasBuried = () => asks.has_buried && outcome.value === "played";
  const total = () => asks.counters[form.elements.trump.value || "S"];

  /** Ask only what applies, and offer the last side the counters that are left. */
  function arrange() {
    auction.hidden = !hasBid();
    burial.hidden = !hasBuried();
    form.querySelectorAll(".in-play").forEach((node) => (node.hidden = !isPlayed()));
    form.querySelectorAll(".side").forEach((node) => (node.hidden = outcome.value === "thrown_in"));
    fill(
      note,
      `A deal has ${total()} counters, the last trick included. Tricks may be left empty, unless a side took one with no counter in it.`,
    );
    const blank = counters.filter((box) => !box.value.trim());
    const left = [...counters, ...(hasBuried() ? [buried] : [])].reduce(
      (rest, box) => rest - (box.typed() ?? 0),
      total(),
    );
    const isLeft = blank.length === 1 && left >= 0 && outcome.value === "played";
    counters.forEach((box) => (box.placeholder = isLeft && blank.includes(box) ? left : ""));
  }

  function read() {
    const deal = { outcome: outcome.value, trump: form.elements.trump.value || null };
    deal.declared = declared.filter((box) => box.checked).map((box) => box.value);
    if (hasBid())
      Object.assign(deal, { bidder: bidder.value ? +bidder.value : null, bid: bid.read(null) });
    if (hasBuried()) deal.buried = buried.read(0);
    if (outcome.value !== "thrown_in") deal.meld = meld.map((box) => box.read(0));
    if (isPlayed()) deal.counters = counters.map((box) => box.read(+box.placeholder));
    if (isPlayed() && tricks.some((box) => box.value.trim()))
      deal.tricks = tricks.map((box) => box.read(0));
    return { deal: { ...deal, ...extras.read() } };
  }

  const draft = `draft.${page.sheet.table}`;
  const form = enter(page, "Enter a deal", row, fields, read, () => row || keep(draft, null));
  if (!row) keepDraft(form, draft);
  form.addEventListener("input", arrange);
  arrange();
}

/** The meld is entered long before the counters are, so what is typed outlasts the form. */
function keepDraft(form, key) {
  const controls = [...form.querySelectorAll("input, select")];
  const part = (control) => (["radio", "checkbox"].includes(control.type) ? "checked" : "value");
  const old = recall(key);
  if (old?.length === controls.length) controls.forEach((each, at) => (each[part(each)] = old[at]));
  form.addEventListener("input", () =>
    keep(
      key,
      controls.map((each) => each[part(each)]),
    ),
  );
}

/** Such a word as "out 1" ends in a seat. */
function declaration(word, names) {
  const [, verb, seat] = word.match(/^(out) (\d+)$/) ?? [];
  return verb && names[seat] ? `${names[seat]} declared ${verb}` : label(word);
}
