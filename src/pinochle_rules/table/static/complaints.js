// The library's errors name keys and arguments. A form has labels, and a table has players.

import { label, sideNames, spaced } from "./words.js";

const KEY = /\[?\b(?:plugins\.)?([a-z_]+)\.([a-z_]+)(?:\.(\w+))?\b\]?/g;

/** An error or a warning about the rules: its `key`, and its `words`. */
export function ofRules({ message, key, code }, schema) {
  if (code === "bad_toml") return { key, words: message.replace(/^rules\b/, "The text") };
  const isOption = (table, name) =>
    (schema.properties[table] ?? schema.properties.plugins.properties[table])?.properties?.[name];
  const words = message
    .replace(/^(rules|preset \w+): /, "")
    .replace(/^\[plugins\] (\w+)/, (_, name) => `“${label(name)}”`)
    .replace(/^\[(?:plugins\.)?([^\]]+)\] (\w*)/, (_, tables, name) => {
      const place = tables.split(".").map(label).join(", ");
      return name && code !== "unknown_key" ? `${place}: “${label(name)}”` : `${place} ${name}`;
    })
    .replace(KEY, (all, table, name, entry) => {
      const place = entry ? `${label(table)}, ${label(name)}` : label(table);
      return isOption(table, name) ? `“${label(entry ?? name)}” under ${place}` : all;
    })
    .replace(/(?<!["\w])[a-z]+(_[a-z]+)+(?!["\w])/g, (name) => `“${label(name)}”`)
    .replaceAll(" in quotes", "")
    .replace(/\b(to|is) (true|false)\b/g, (_, verb, x) => `${verb} ${x === "true" ? "yes" : "no"}`);
  return { key, words };
}

/** Why a score sheet will not take a row. `ending` gives the form's name for an outcome. */
export function ofSheet({ message }, sheet, ending) {
  const sides = sideNames(sheet);
  return message
    .replace(/^You can't (score that deal|adjust the score): (.)/, (_, __, x) => x.toUpperCase())
    .replace(/^It needs/, "This deal needs")
    .replace(/, as in \w+=[[{].*?[\]}]/, "")
    .replace(/ \(house rule (\w+)\)/, (_, name) => ` (by the house rule “${spaced(name)}”)`)
    .replace(/(G|g)ive the outcome "(\w+)"(?: or "\w+")?/, (_, first, outcome) => {
      return `${first === "G" ? "Choose" : "choose"} “${ending(outcome)}”`;
    })
    .replace(/\b(seat|side) (\d+)\b/gi, (all, kind, number) => {
      const names = kind.toLowerCase() === "seat" ? sheet.names : sides;
      return names[number] ?? all;
    });
}
