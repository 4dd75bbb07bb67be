// What fits at the caret in a box of an own rule.
//
// A `table` has the `schema` of own rules, the `terms` of the rest, and the own `rules` by name.

import { ownWord, wordFor } from "./look.js";
import { capital } from "./words.js";

const QUOTE = /['"‘’“”]/g;
const SUITS = { spades: "S", hearts: "H", diamonds: "D", clubs: "C" };
const JOINS = {
  and: "Both must hold.",
  or: "One of the two is enough.",
  ">=": "Is at least",
  "<": "Is under",
  "==": "Is exactly",
  ">": "Is over",
  "<=": "Is at most",
  "!=": "Is anything but",
};
const SIGNS = { "+": "Plus", "-": "Minus", "*": "Times", "/": "Divided by" };
const PAYEES = {
  others: "Each other side.",
  bidder: "The bidder's side.",
  nobody: "It is only taken away.",
  pot: "A pot, which another rule can pay out.",
};

const item = (word, means, text = word, title = word) => ({ word, means, text, title });
const between = (words) => Object.entries(words).map(([x, means]) => item(x, means, `${x} `));
const suits = (open = "", close = "") =>
  Object.entries(SUITS).map(([x, suit]) => item(x, ownWord(suit) ?? "A suit.", open + x + close));
const switchedOn = ({ rules }) =>
  Object.entries(rules)
    .map(([name, { keys }]) => ({ ...keys, name }))
    .filter((rule) => rule.enabled !== false);

function offered(table) {
  const own = switchedOn(table).filter((rule) => rule.offer);
  return own.map((rule) => item(`${rule.offer}`, rule.says));
}

function names(table, effect) {
  const known = table.schema["x-names"];
  const usable = Object.entries(known).filter(([, { effects }]) => effects.includes(effect));
  const ofLanguage = ([name, { description, example }]) =>
    item(name, description, example.match(/^\w+\('?/)?.[0] ?? name, example);
  const facts = [
    ...switchedOn(table).flatMap((rule) => (rule.ask ? [item(rule.name, rule.says)] : [])),
    ...Object.entries(table.terms.facts).map(([name, words]) => item(name, words)),
  ];
  // The score keeper's answers are known once it is known how the deal ended.
  const areKnown = known.played.effects.includes(effect);
  return [
    ...(areKnown ? facts : []),
    ...usable.map(ofLanguage),
    item("not", "The opposite of what follows.", "not "),
  ];
}

/** What may stand in quotes in the brackets of `call`, or null if that takes no text. */
function texts(table, call) {
  const melds = Object.entries(table.terms.melds).map(([name, value]) =>
    item(name, `${capital(wordFor(name))}, worth ${value}.`),
  );
  const words = table.terms.words.map((word) => item(word, "A word of a house rule."));
  const ranks = [..."AKQJ9"].map((rank) => item(rank, "The cards of that rank."));
  const byCall = {
    said: [...offered(table), ...words],
    has: melds,
    value: melds,
    holds: [...melds, ...suits(), ...ranks],
  };
  return Object.hasOwn(byCall, call) ? byCall[call] : null;
}

/** Those that start so come first. A longer word is also looked for in what they mean. */
function matching(items, typed) {
  const part = typed.toLowerCase();
  const starts = ({ word }) => word.toLowerCase().startsWith(part);
  const has = ({ word, means }) =>
    part.length > 2 && `${word} ${means}`.toLowerCase().includes(part);
  return [...items.filter(starts), ...items.filter((each) => !starts(each) && has(each))];
}

export function inExpression(table, effect, isCondition, before, after) {
  const found = (items, typed, rest) => ({
    items: matching(items, typed),
    start: before.length - typed.length,
    end: before.length + after.match(rest)[0].length,
  });
  const plain = before.replace(QUOTE, "'");
  const isInQuotes = plain.split("'").length % 2 === 0;
  const [, call, quote, begun] = plain.match(/(\w+)\(\s*('?)([\w ]*)$/) ?? [];
  const inCall = texts(table, call?.toLowerCase());
  if (inCall) {
    const quoted = (each) => ({ ...each, text: `${quote ? "" : "'"}${each.word}')` });
    return found(inCall.map(quoted), begun, /^\w*['"’”]?\)?/);
  }
  const [typed] = plain.match(/\w*$/);
  const earlier = plain.slice(0, plain.length - typed.length);
  if (isInQuotes) return found(suits("", "'"), typed, /^\w*['"’”]?/);
  if (/\b(trump|suit|led)\s*!?=+\s*$/.test(earlier))
    return found([...suits("'", "'"), ...names(table, effect)], typed, /^\w*/);
  const isAfterValue =
    /[\w)']\s*$/.test(earlier) && !/\b(and|or|not|if|else|in|of)\s*$/.test(earlier);
  if (/^\d/.test(typed) || (isAfterValue && !/\s$/.test(earlier))) return { items: [] };
  const joins = between(isCondition ? { ...JOINS, ...SIGNS } : SIGNS);
  return found(isAfterValue ? joins : names(table, effect), typed, /^\w*/);
}

/** For a box that takes one word, of which some are known. */
export function inWord(table, key, before, after) {
  const known = {
    forbid: [...table.terms.verbs.map((verb) => item(verb, "")), ...offered(table)],
    to: Object.entries(PAYEES).map(([word, means]) => item(word, means)),
  };
  return { items: matching(known[key] ?? [], before), start: 0, end: (before + after).length };
}
