// What only some tables ask of a deal: its dealer, its facts, and its melds by name.

import { SUITS } from "./cards.js";
import { el, select, typedNumber } from "./dom.js";
import { capital } from "./words.js";

const listed = (text) => text.split(",").filter((each) => each.trim());

/** The fields, and `read`, which gives what they add to an entry. */
export function askExtras({ names, rows, form: asks }, old, teams, labelled) {
  const before = rows.findLast((row) => row.tally)?.tally.dealer ?? -1;
  const own = rows.find((row) => row.entry === old)?.tally.dealer;
  const dealer =
    asks.has_dealer && select([...names.entries()], own ?? (before + 1) % names.length, {});
  const facts = Object.entries(asks.facts).map(([name, fact]) => ({
    name,
    label: fact.label,
    ...askFact(fact.kind, old.facts?.[name], names, teams),
  }));
  const melds = teams.map((_, side) =>
    el("input", { value: old.melds?.[side].join(", "), placeholder: "run, aces" }),
  );
  const fields = [
    dealer && labelled("Dealer", dealer),
    facts.map(({ label, control }) => labelled(label, control)),
  ].flat();
  return {
    fields: fields.some(Boolean) && el(".fields.pair", fields),
    meldsOf: (side) => asks.has_melds && labelled("Melds by name", melds[side]),
    read: () => ({
      dealer: dealer ? +dealer.value : (old.dealer ?? null),
      melds: melds.map((box) => listed(box.value)),
      facts: Object.fromEntries(
        facts.filter(({ control }) => control.value.trim()).map((x) => [x.name, x.read()]),
      ),
    }),
  };
}

function askFact(kind, value, names, teams) {
  const choices = Array.isArray(kind)
    ? kind.map((word) => [word, capital(word)])
    : {
        seat: [...names.entries()],
        side: [...teams.entries()],
        suit: Object.entries(SUITS).map(([letter, word]) => [letter, capital(word)]),
        flag: [
          [true, "Yes"],
          [false, "No"],
        ],
      }[kind];
  if (choices) {
    const control = select([["", "Choose…"], ...choices], value, {});
    return { control, read: () => choices[control.selectedIndex - 1][0] };
  }
  const control = el("input", { value: [value ?? ""].flat().join(", "), autocomplete: "off" });
  const readers = { number: typedNumber, by_side: (text) => listed(text).map(typedNumber) };
  return { control, read: () => readers[kind]?.(control.value) ?? control.value };
}
