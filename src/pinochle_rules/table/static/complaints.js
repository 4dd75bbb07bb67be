// The library's errors name keys and arguments. A form has labels, and a table has players.

import { look, ownRule } from "./look.js";
import { keyTitle } from "./rule_words.js";
import { label, sideNames, spaced } from "./words.js";

const KEY = /\[?\b(?:plugins\.)?([a-z_]+)\.([a-z_]+)(?:\.(\w+))?\b\]?/g;

const OF_OWN_RULE = /^(?:rules|preset \w+): \[rule(?:\.([^\]]+)\] (\w+)|\] (\S+)) (.*)/s;
const OF_A_HOUSE_RULE = / \(house rule ([^ )]+)\)/;

/** What is wrong with an own rule. It may quote what was typed, so it is not reworded. */
function ofOwnRule([, name, key, nameAlone, whole], code) {
  // The form offers the names, and a list of them all would fill a phone.
  const rest = whole.replace(/(There is no such name\.) Use "[^«]*$/, "$1");
  const title = `Your rule “${label(name ?? nameAlone)}”`;
  if (code === "conflict" && nameAlone) {
    return { words: `${title} has the name of a house rule. Rename it, or switch that one off.` };
  }
  if (!key || code === "unknown_key")
    return { words: [title, key, rest].filter(Boolean).join(" ") };
  const isQuoted = rest.startsWith("= ");
  const told = `“${keyTitle(key)}” ${isQuoted ? `is ${rest.slice(2)}` : rest}`;
  return { words: `${title}: ${told}`, beside: isQuoted ? rest.slice(2) : told };
}

/** An error or a warning about the rules: its `key`, its `words`, and any for `beside` a field. */
export function ofRules({ message, key, code }, schema) {
  if (code === "bad_toml") return { key, words: message.replace(/^rules\b/, "The text") };
  if (key === "rule") return { key, words: message.replace(/^rules: /, "The text: ") };
  const own = message.match(OF_OWN_RULE);
  if (own) return { key, ...ofOwnRule(own, code) };
  const isOption = (table, name) =>
    (schema.properties[table] ?? schema.properties.plugins.properties[table])?.properties?.[name];
  const words = message
    .replace(/^rules: (?=needs|has|is )/, "The text ")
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

/** Why a move is refused. An own rule's sentence stands by itself, and needs no name. */
export function ofMove({ message, plugin }) {
  const says = ownRule(plugin);
  return says ? `${message.split(": ")[0]}. ${says}` : message;
}

/** The name of the fact that a score sheet asks for, if that is why it refuses a row. */
export const neededFact = ({ message }) => message.match(/, as in facts=\{"([^"]+)"/)?.[1];

/** Why a score sheet will not take a row. `ending` gives the form's name for an outcome. */
export function ofSheet({ message, plugin }, sheet, ending) {
  const sides = sideNames(sheet);
  const says = ownRule(plugin);
  const bare = says?.replace(/\.$/, "");
  const fact = look.facts[neededFact({ message })];
  if (says && fact) return `Fill in “${fact.label}”. It is needed for the rule “${bare}”.`;
  if (says && message.includes(`deal: ${bare} (`)) return `That goes against the rule “${bare}”.`;
  return message
    .replace(/^You can't (score that deal|adjust the score): (.)/, (_, __, x) => x.toUpperCase())
    .replace(/do not show that .*(?=\. Check)/, (all) =>
      says ? `do not fit the rule “${bare}”` : all,
    )
    .replace("give counters and no outcome", `choose “${ending("played")}”`)
    .replace(/^It needs/, "This deal needs")
    .replace(/, as in \w+=[[{].*?[\]}]/, "")
    .replace(OF_A_HOUSE_RULE, (_, name) => (says ? "" : ` (by the house rule “${spaced(name)}”)`))
    .replace(/(G|g)ive the outcome "(\w+)"(?: or "\w+")?/, (_, first, outcome) => {
      return `${first === "G" ? "Choose" : "choose"} “${ending(outcome)}”`;
    })
    .replace(/\b(seat|side) (\d+)\b/gi, (all, kind, number) => {
      const names = kind.toLowerCase() === "seat" ? sheet.names : sides;
      return names[number] ?? all;
    });
}
