// Scores as sentences, made from the codes of their lines. `game` is a view or a score sheet.

import { look, ownRule, suitName, wordFor } from "./look.js";
import { capital, label, series, sideNames, signed, spaced, teamName } from "./words.js";

const BECAUSE = {
  no_trick_taken: () => "no trick was taken",
  no_own_trick: () => "its holder took no trick",
  too_little_taken: () => "too little was taken in tricks",
  under_minimum: ({ points }) => `it is under ${points}`,
  under_minimum_counters: ({ points }) => `it takes ${points} in counters to score`,
};
const UNPLAYED = {
  set_without_play: (who, was) => `${who} ${was} set without play`,
  conceded_at: (who) => `${who} conceded`,
  failed_at: (who) => `${who} failed`,
};

const winnersOf = (game) => teamName(game, game.winners);

export const whoWon = (game) =>
  game.winners.length
    ? `${winnersOf(game)} won${game.end_reason === "forfeit" ? " by forfeit" : ""}.`
    : "Abandoned.";

/** An own rule is a whole sentence, so it is quoted. For any other text this gives nothing. */
export const byOwnRule = (text) =>
  Object.values(look.own_rules).includes(text) ? `, by the rule “${text.replace(/\.$/, "")}”` : "";

/** Why something does not count. A plugin's own reason is quoted. */
export function because(reason) {
  const { code, values, text = reason } = reason;
  if (Object.hasOwn(BECAUSE, code)) return `, as ${BECAUSE[code](values)}`;
  return byOwnRule(text) || ` (${text})`;
}

/** The seat that a word such as "out 1" ends in, if there is one such word for each seat. */
function declarer(word, { names }) {
  const [, verb, seat] = word.match(/^(.+) (\d+)$/) ?? [];
  const alike = look.declarations.filter((each) => each.startsWith(`${verb} `));
  const isSeat = alike.length === names.length && alike.includes(`${verb} 0`) && names[seat];
  return isSeat ? { seat: +seat, words: `${names[seat]} declared ${spaced(verb)}` } : null;
}

export const declaration = (word, game) => declarer(word, game)?.words ?? label(word);

/** Why a rule ends a deal with an outcome, if it gives just one reason. */
export function reasonOf(rule, outcome) {
  const [only, other] = look.reasons.filter((x) => x.rule === rule && x.outcome === outcome);
  return other ? "" : (only?.text ?? "");
}

export function verdict(game, rows, events = []) {
  if (!game.winners.length) return "The game was abandoned, and nobody wins.";
  const count = game.winners.flatMap((side) => game.sides[side]).length;
  const verb = game.winners.length > 1 ? "share" : count > 1 ? "win" : "wins";
  const win = `${winnersOf(game)} ${verb} the game`;
  const reason = game.end_reason;
  const quitter = events.find((event) => event.type === "forfeit");
  if (quitter) return `${game.names[quitter.seat]} gave up, so ${win}.`;
  if (reason === "target") return `${win}.`;
  if (reason === "max_deals") return `That was the last deal. ${win}.`;
  if (ownRule(reason)) return `${win}${byOwnRule(ownRule(reason))}.`;
  const declared = rows.findLast((row) => row.tally && row.is_counted)?.tally.declared ?? [];
  const claim = declared.map((word) => declarer(word, game)).find(Boolean);
  if (!claim)
    return `${win}, by ${reason === "forfeit" ? reason : `the rule “${spaced(reason)}”`}.`;
  const isRight = game.winners.some((side) => game.sides[side].includes(claim.seat));
  return `${claim.words} and ${isRight ? "had enough" : "fell short"}, so ${win}.`;
}

/** "Ann bid 28 in spades". */
export function contract(game, { bidder, bid, trump, declared, facts }, isNoTrump = false) {
  if (bidder === null || bid === null) return trump ? `Trump: ${suitName(trump)}` : "";
  const suit = trump ? ` in ${suitName(trump)}` : isNoTrump ? " in no trump" : "";
  const said = declared.length ? ` (${series(declared.map(spaced))})` : "";
  const seats = Object.entries(facts ?? {})
    .filter(([name]) => look.facts[name]?.kind === "seat" && !ownRule(name))
    .map(([name, seat]) => ` with ${game.names[seat]} as ${look.facts[name].label.toLowerCase()}`);
  return `${series([game.names[bidder]])} bid ${bid}${suit}${said}${seats.join(",")}`;
}

/** A fact of a deal, as in "Reneged: Bo and Di". A flag is its label, or nothing if it is false. */
export function factInWords(game, name, value) {
  const { kind, label: title = label(name) } = look.facts[name] ?? {};
  if (kind === "flag") return value ? title : "";
  const sides = sideNames(game);
  const ways = {
    seat: () => game.names[value],
    side: () => sides[value],
    by_side: () => value.map((each, side) => `${sides[side]} ${each}`).join(", "),
  };
  return `${title}: ${Object.hasOwn(ways, kind) ? ways[kind]() : value}`;
}

/** How a row's deal went, and what the score keeper has answered to the table's own rules. */
export function headline(game, row) {
  if (!row.tally) return capital(row.reason);
  const asked = Object.entries(row.tally.facts ?? {}).filter(([name]) => ownRule(name));
  const answers = asked.map((each) => factInWords(game, ...each)).filter(Boolean);
  return [howItWent(game, row), ...answers].join(". ");
}

function howItWent(game, row) {
  const { outcome, bidder, trump, declared } = row.tally;
  const said = series(declared.map((word) => declaration(word, game)));
  const reason = reasonOf(row.tally.ended_by, outcome);
  const why = byOwnRule(ownRule(row.tally.ended_by)) || (reason && `: ${reason}`);
  if (outcome === "thrown_in") return `${said || "Thrown in"}, with no score${why}`;
  if (outcome === "stopped") return (said || "Stopped in play, and not scored") + why;
  if (bidder === null) return trump ? `Played with ${suitName(trump)} as trump` : "Played out";
  const how = { conceded: "conceded", set: "was set without play", failed: "failed" }[outcome];
  const terms = contract(game, row.tally, row.tally.facts?.no_trump);
  return `${terms} and ${how ?? (row.made ? "made it" : "was set")}${why}`;
}

/** What the bidder's side must take. `outlook` is the server's. */
export function needs(game, { team, needs: { counters, trick, buried } }) {
  const who = teamName(game, team);
  const isOne = team.flatMap((side) => game.sides[side]).length === 1;
  if (counters === null) return `${who} cannot make the bid, even with every counter.`;
  const need = `${who} need${isOne ? "s" : ""}`;
  if (counters) return `${need} ${counters} in counters${buried ? ", with those buried" : ""}.`;
  return trick ? `${need} only a trick.` : `${need} no counters.`;
}

const STAKES = { stake_made: "made", stake_set: "set", stake_conceded: "conceded" };

/** What a line or a payment is for. */
function words({ label: text, code, values }) {
  if (code === "stake_for_meld") return wordFor(values.name);
  if (Object.hasOwn(STAKES, code)) return `the bid of ${values.bid} was ${STAKES[code]}`;
  if (code !== "stake_multiplied") return text;
  const { label: inner, reason } = values;
  return `${words({ ...inner, label: inner.text })}${byOwnRule(reason) || `, ${reason.text ?? reason}`}`;
}

const gain = (points) => `${points < 0 ? "lost" : "gained"} ${Math.abs(points)}`;
const countOf = ({ meld, counters, bid }, rounded = "") =>
  `${meld} in meld and ${counters} in counters${rounded} for a bid of ${bid}`;

/** What each team of a deal has put together, as each of its sides is scored on the whole. */
export function pooling(game, tally) {
  return tally.teams.flatMap(({ sides, pools_meld: poolsMeld }) => {
    const parts = [...(poolsMeld ? ["meld"] : []), "counters"]
      .map((what) => [what, sides.map((side) => tally[what][side])])
      .filter(([, figures]) => figures.length > 1 && figures.some(Boolean))
      .map(([what, figures]) => `their ${what} (${figures.join("\u00a0+\u00a0")})`);
    return parts.length ? [`${teamName(game, sides)} pool ${series(parts)}.`] : [];
  });
}

/** How a side came by its points in a row. */
export function account(game, row, side) {
  const who = sideNames(game)[side];
  const was = game.sides[side].length > 1 ? "were" : "was";
  const isLost = row.lines[side].some((line) => line.code === "counters_lost");
  const [before, scored, after] = [[], [], []];
  for (const line of row.lines[side]) {
    const { taken } = line.code === "with_taken" ? line.values : {};
    const { code, values } = taken === undefined ? line : line.values.label;
    const { points } = line;
    const rounded = taken === undefined ? "" : ` (${taken} were taken)`;
    if (code === "meld_scored") scored.push(points && `${points} in meld`);
    else if (code === "counters_scored")
      scored.push((points || (taken && !isLost)) && `${points} in counters${rounded}`);
    else if (code === "the_bid") scored.push(`the bid of ${points}`);
    else if (code === "count_for_bid") before.push(`${who} had ${countOf(values)}.`);
    else if (code === "exact_count") before.push(`${capital(line.label)}.`);
    else if (code === "meld_lost")
      before.push(`The meld of ${values.amount} does not count${because(values.reason)}.`);
    else if (code === "counters_lost") {
      const why = `${because(values.reason)}.`;
      const lost = `the ${values.amount} in counters`;
      before.push(
        before[0]?.endsWith(why) ? `Nor do ${lost}.` : `${capital(lost)} do not count${why}`,
      );
    } else if (code === "set_in_play" && isLost)
      after.push(`${who} ${was} set at ${values.bid}${points ? `, and ${gain(points)}` : ""}.`);
    else if (code === "set_in_play") {
      const cost = points ? `, and ${gain(points)}` : "";
      after.push(`${who} had ${countOf(values, rounded)}, ${cost ? "" : "and "}${was} set${cost}.`);
    } else if (Object.hasOwn(UNPLAYED, code))
      after.push(`${UNPLAYED[code](who, was)}, and ${points ? gain(points) : "scored nothing"}.`);
    else if (code === "multiplied" && byOwnRule(values.reason)) {
      const times = `That is multiplied by ${signed(values.factor)}`;
      if (points) after.push(`${times}${byOwnRule(values.reason)}.`);
    } else if (code === "multiplied") {
      const reason = capital(values.reason.text ?? values.reason);
      if (points)
        after.push(`${reason}, that ${points < 0 ? "costs" : "gains"} ${Math.abs(points)} more.`);
    } else if (code === "made_by_rule" || code === "set_by_rule")
      before.push(`The bid is ${row.made ? "made" : "set"}${because(values.reason)}.`);
    else if (code === "declared_out")
      after.push(`${who} declared out with ${values.count}, and it takes ${values.target}.`);
    else if (byOwnRule(line.label))
      after.push(`${who} ${points ? gain(points) : "scored nothing"}${byOwnRule(line.label)}.`);
    else
      after.push(points ? `${who} ${gain(points)}: ${words(line)}.` : `${capital(words(line))}.`);
  }
  const parts = scored.filter(Boolean);
  const all = [...before, parts.length && `${who} scored ${series(parts)}.`, ...after];
  if (parts.length || after.length) return all.filter(Boolean);
  const { outcome, meld, counters } = row.tally ?? {};
  if (outcome !== "stopped") return [...before, `${who} scored nothing.`];
  return [
    `${who} had ${meld[side]} in meld and ${counters[side]} in counters, which are not scored.`,
  ];
}

/** Who paid whom. */
export function payments(game, made = []) {
  const name = (each) => (typeof each === "string" ? `the ${spaced(each)}` : sideNames(game)[each]);
  return made.map((payment) => {
    const { ledger, amount } = payment;
    const [to, by] = amount < 0 ? [payment.by, payment.to] : [payment.to, payment.by];
    const why = byOwnRule(payment.label) || `: ${words(payment)}`;
    const much = `${Math.abs(amount)} in ${spaced(ledger)}${why}.`;
    if (by === null || to === null)
      return `${capital(name(by ?? to))} ${to === null ? "lost" : "earned"} ${much}`;
    return `${capital(name(by))} paid ${name(to)} ${much}`;
  });
}
