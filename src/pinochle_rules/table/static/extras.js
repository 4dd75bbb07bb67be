// What only some tables ask of a deal: how it ended, what was declared, and its facts.

import { labelled } from "./boxes.js";
import { el, fill, select, typedNumber } from "./dom.js";
import { SUIT_LETTERS, look, nameOf, ownRule, suitName } from "./look.js";
import { colour } from "./scores.js";
import { declaration, reasonOf } from "./sentences.js";
import { capital, label, sideNames } from "./words.js";

export const OUTCOMES = {
  played: "Played out",
  conceded: "The bidder conceded",
  set: "Set without play",
  thrown_in: "Thrown in",
  stopped: "Stopped in play",
  made: "Made without play",
  failed: "Failed without play",
};

export function endingName({ outcome, word }, sheet) {
  if (!word) return OUTCOMES[outcome] ?? outcome;
  const hasTwo = sheet.form.endings.filter((each) => each.word === word).length > 1;
  return declaration(word, sheet) + (hasTwo ? `, ${outcome.replace("_", " ")}` : "");
}

/** The fields change `deal` in place. `ending()` is the one that is chosen. */
export function askExtras(sheet, deal) {
  const words = sheet.form.declared_in_play;
  const isOld = ({ outcome, word }) =>
    outcome === deal.outcome && word === (deal.declared.find((x) => !words.includes(x)) ?? null);
  // A row from a file may have ended in a way that the table's own rules never do.
  const endings = [...sheet.form.endings];
  if (!endings.some(isOld))
    endings.push({
      outcome: deal.outcome,
      word: deal.declared.find((x) => !words.includes(x)) ?? null,
      has_trump: deal.outcome !== "thrown_in",
      has_meld: deal.outcome !== "thrown_in",
      rules: {},
    });
  const options = endings.map((each, place) => [place, endingName(each, sheet)]);
  const list = select(options, endings.findIndex(isOld), { oninput: update });
  const ticks = words.map((word) =>
    el("input", { type: "checkbox", checked: deal.declared.includes(word), oninput: update }),
  );
  const chosen = () => endings[list.selectedIndex];
  const ending = () => ({ ...chosen(), ...chosen().rules[deal.ended_by] });
  const owner = el(".why");

  /** Only where several rules can end a deal so. The sheet can mostly tell which. */
  function askOwner() {
    const [outcome, rules] = [chosen().outcome, Object.keys(chosen().rules)];
    const named = rules.map((rule) => [rule, capital(reasonOf(rule, outcome) || label(rule))]);
    const control = select([["", "Whichever fits"], ...named], deal.ended_by, {
      oninput: () => (deal.ended_by = control.value || null),
    });
    owner.hidden = rules.length < 2;
    fill(owner, !owner.hidden && labelled("Why", control));
  }
  askOwner();

  function update({ target }) {
    if (target === list) {
      deal.ended_by = null;
      askOwner();
    }
    deal.outcome = ending().outcome;
    askHeld();
    deal.declared = [...words.filter((_, place) => ticks[place].checked), ending().word].filter(
      Boolean,
    );
  }

  const fact = ([name, { kind, label }]) => {
    const { node, read } = askFact(kind, label, deal.facts[name], sheet);
    node.dataset.fact = name;
    node.addEventListener("input", () => {
      if (read() === undefined) delete deal.facts[name];
      else deal.facts[name] = read();
    });
    if (ownRule(name)) node.append(el("small", ownRule(name)));
    return node;
  };
  // No trump is picked beside the suits. Meld goes unshown only in a deal that is not played.
  const facts = Object.entries(look.facts).filter(([x]) => x !== "no_trump" && x !== "held_meld");
  const held = look.facts.held_meld && fact(["held_meld", look.facts.held_meld]);
  const askHeld = () => held && (held.hidden = deal.outcome === "played" && !deal.facts.held_meld);
  askHeld();
  const fields = [
    ...facts.map(fact),
    endings.length > 1 && labelled("How it ended", list),
    endings.some((each) => Object.keys(each.rules).length > 1) && owner,
    held,
    words.length > 0 &&
      el(
        "fieldset.plain",
        el("legend", "Declared"),
        el(
          ".chips",
          ticks.map((box, place) => el("label.chip", box, declaration(words[place], sheet))),
        ),
      ),
  ];
  return { node: fields.some(Boolean) && el(".fields.extras", fields), ending };
}

/** `read()` is undefined while it has no answer. */
function askFact(kind, title, value, sheet) {
  if (kind === "by_side") return askBySide(title, value, sheet);
  const choices = Array.isArray(kind)
    ? kind.map((word) => [word, capital(word)])
    : {
        seat: [...sheet.names.entries()],
        side: [...sideNames(sheet).entries()],
        suit: SUIT_LETTERS.map((suit) => [suit, capital(suitName(suit))]),
        card: sheet.form.cards.map((card) => [card, capital(nameOf(card))]),
        flag: [
          [true, "Yes"],
          [false, "No"],
        ],
      }[kind];
  if (choices) {
    const control = select([["", "—"], ...choices], value, {});
    return { node: labelled(title, control), read: () => choices[control.selectedIndex - 1]?.[0] };
  }
  const control = el("input", { value, autocomplete: "off" });
  return { node: labelled(title, control), read: () => typedNumber(control.value) };
}

function askBySide(title, values, sheet) {
  const teams = sideNames(sheet);
  const box = (team, side) =>
    el("input", { value: values?.[side], "aria-label": `${title}: ${team}`, autocomplete: "off" });
  const boxes = teams.map(box);
  const rows = boxes.map((x, side) =>
    el(`.side.${colour(side)}`, labelled(el("bdi", teams[side]), x)),
  );
  const read = () => {
    const typed = boxes.map((each) => typedNumber(each.value));
    return typed.some((each) => each !== undefined) ? typed.map((each) => each ?? 0) : undefined;
  };
  return { node: el("fieldset.plain", el("legend", title), el(".shares", rows)), read };
}
