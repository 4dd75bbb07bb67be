// Fits a recipe into a family's rules, so that it overwrites nothing and nothing counts twice.

import { spaced } from "./words.js";

/** The name, or else the first like it that is not taken. */
export function freeName(name, taken) {
  let free = name;
  for (let number = 2; taken.includes(free); number++) free = `${name}_${number}`;
  return free;
}

/** The name that a rules file has for what was typed. */
export const asName = (typed) =>
  (
    typed
      .normalize("NFKC")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  ).join("_");

/** The names that a new rule cannot have. */
export const takenNames = ({ rules, terms }) => [
  ...Object.keys(rules).map(asName),
  ...terms.plugins,
  ...Object.keys(terms.facts),
];

/** Two rules do the same if only their sentences differ. */
const doing = (keys) => JSON.stringify(Object.entries({ ...keys, says: "" }).sort());

/** A rule's keys, with a new `name` for an asking rule, or a new word, in place of the `old`. */
function renamed(keys, { old, name, isWord }, effects) {
  const inText = (text, pattern, put) => text.replace(new RegExp(pattern, "giu"), put);
  const follow = (key, value) => {
    if (typeof value !== "string") return value;
    if (key === "when" || effects[key]?.has_amount)
      return isWord
        ? value.replaceAll(`said('${old}')`, `said('${name}')`)
        : inText(value, `(?<!['\\p{L}\\d_])${old}(?![\\p{L}\\d_])`, name);
    if (isWord && key === "says") return inText(value, `\\b${old}\\b`, spaced(name));
    return isWord && ["offer", "forbid"].includes(key) && value === old ? name : value;
  };
  return Object.fromEntries(Object.entries(keys).map(([key, value]) => [key, follow(key, value)]));
}

/** The changes that rename a rule. If it asks something, those that read the answer follow. */
export function renaming(old, name, { rules, schema }) {
  const following = ([other, { keys }]) =>
    Object.entries(renamed(keys, { old, name }, schema["x-effects"]))
      .filter(([key, value]) => value !== keys[key])
      .map(([key, value]) => [["rule", other, key], value]);
  const others = rules[old].keys.ask ? Object.entries(rules).flatMap(following) : [];
  return [...others, [["rule", old], name]];
}

/** The house rules to switch on or off. One that the recipe spells out would count twice. */
function switchesFor(recipe, { terms, fits }, ours) {
  const [variant] = terms.plugins;
  const isOurs = (name) => ours.some((rule) => rule.name === name || rule.offer === name);
  const wanted = [
    ...Object.keys(recipe.like ?? {}).map((name) => [name, false]),
    ...Object.entries(recipe.rules.plugins ?? {}).map(([name, x]) => [name, x.enabled !== false]),
  ];
  const canBeOn = (name) => fits[name]?.includes(variant) && !isOurs(name);
  return wanted.filter(
    ([name, isOn]) => isOn !== terms.plugins.includes(name) && (!isOn || canBeOn(name)),
  );
}

/** The `changes` that add a recipe, the names of the rules that are `added`, and `notes` on it. */
export function fitted(recipe, table) {
  const { rules, terms, schema } = table;
  const on = Object.entries(rules).filter(([, { keys }]) => keys.enabled !== false);
  const ours = on.map(([name, { keys }]) => ({ name, offer: keys.offer, does: doing(keys) }));
  const switches = switchesFor(recipe, table, ours);
  // A house rule that goes takes its name along, and the words that the recipe spells out.
  const goes = switches.filter(([, isOn]) => !isOn).map(([name]) => name);
  const names = takenNames(table).filter((name) => !goes.includes(name) || name in rules);
  const others = goes.length ? [] : [...terms.verbs, ...terms.words];
  const words = [...ours.map((rule) => rule.offer), ...others];
  const notes = switches.map(
    ([name, isOn]) => `It switches ${isOn ? "on" : "off"} the house rule “${spaced(name)}”.`,
  );

  // The rules that others refer to are named first.
  const given = Object.entries(recipe.rules.rule);
  const isFirst = ([, keys]) => keys.ask || keys.offer;
  const [renames, added] = [[], new Map()];
  const current = (keys) =>
    renames.reduce((x, each) => renamed(x, each, schema["x-effects"]), keys);
  for (const [old, keys] of [...given.filter(isFirst), ...given.filter((x) => !isFirst(x))]) {
    const same = ours.find((rule) => rule.does === doing(current(keys)));
    // Two questions of one kind are the same only if they have the same name.
    if (same && (!keys.ask || same.name.startsWith(old))) {
      if (keys.ask) renames.push({ old, name: same.name });
      continue;
    }
    const name = freeName(old, names);
    if (keys.ask) renames.push({ old, name });
    if (keys.offer && words.includes(keys.offer)) {
      const word = freeName(keys.offer, words);
      renames.push({ old: keys.offer, name: word, isWord: true });
      notes.push(`You have the word “${spaced(keys.offer)}”, so this one is “${spaced(word)}”.`);
    }
    names.push(name);
    added.set(old, [name, current(keys)]);
  }
  const inOrder = given.map(([old]) => added.get(old)).filter(Boolean);
  const options = (name) =>
    Object.entries(recipe.rules.plugins[name]).map(([key, x]) => [["plugins", name, key], x]);
  const changes = [
    ...switches.flatMap(([name, isOn]) => [
      [["plugins", name], isOn],
      ...(isOn ? options(name) : []),
    ]),
    ...inOrder.map(([name, keys]) => [["rule", name], keys]),
  ];
  return { changes, notes, added: inOrder.map(([name]) => name) };
}
