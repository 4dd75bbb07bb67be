// A table's rules in plain words, to read, print or download.

import { button, dialog, download, el } from "./dom.js";
import { layOut } from "./paper.js";
import { shareRules } from "./sharing.js";
import { fileName, spaced, titleOf } from "./words.js";

function build(part) {
  if (typeof part === "string") return part;
  const [tag, ...children] = part;
  return el(tag === "h2" ? "h3" : tag, children.map(tag === "code" ? spaced : build));
}

/** As they were typed, if they were. */
export const downloadRules = ({ rules, toml, text = toml }) =>
  download(fileName(rules.name, "rules"), text);

export function showRules(described) {
  const buttons = el(
    ".buttons",
    button("Print", () => print(), "main"),
    button("Download", () => downloadRules(described)),
    button("Share these rules", () => shareRules(described)),
  );
  const article = el("article", described.description.slice(1).map(build));
  layOut(dialog(titleOf(described.look.title), [buttons, article], "rules"));
}

/** What the rules say of a house rule's verb, or of a word that an own rule offers. */
export function wordsOn(described, verb) {
  const items = described.description.flatMap((part) => (part[0] === "ul" ? part.slice(1) : []));
  const isVerb = (part) => part[0] === "code" && part[1].split(" ")[0] === verb;
  const isNamed = ([, first]) => Array.isArray(first) && first[0] === "b";
  const found = items.filter((item) => item.some(isVerb));
  const ofHouse = found.map((item) =>
    build(["p", ...(isNamed(item) ? [item[2].slice(2), ...item.slice(3)] : item.slice(1))]),
  );
  const reads = (text) => [...`${text}`.matchAll(/said\s*\(\W*(\w+)/gi)].some((x) => x[1] === verb);
  const own = Object.values(described.rules.rule ?? {}).filter(
    (rule) => rule.offer === verb || Object.values(rule).some(reads),
  );
  return [...ofHouse, ...own.map((rule) => el("p", rule.says))];
}
