// A table's rules in plain words, to read, print or download.

import { button, dialog, download, el } from "./dom.js";
import { ownRule } from "./look.js";
import { fileName, label, titleOf, withCards } from "./words.js";

// In type of 10 points, with what is lost at the end of each item.
const [LETTERS_A_SHEET, LINE] = [3700, 25];

/** Whether an item starts with the name of a house rule. */
const isNamed = ([, first, next]) => first?.[0] === "code" && next?.[0] === ":";

/** The ten is T in notation, and 10 on a card. Before what it is worth, it needs a word. */
const withTens = (text) => text.replace(/\bT(?= \d)/g, "ten").replace(/\bT\b/g, "10");

const isOwn = (item) => isNamed(item) && !!ownRule(item[1][1]);

/** A family's sentence stays just as they wrote it. */
function ownItem([, [, name], ...rest]) {
  const marks = rest.filter((part) => part[0] === "strong").map((part) => build(part));
  return el("li", el("b", label(name)), `: ${ownRule(name)} `, marks);
}

function build(part, isCell = false) {
  if (typeof part === "string")
    return (isCell ? withCards(part) : [part]).map((x) =>
      typeof x === "string" ? withTens(x) : x,
    );
  const [tag, ...children] = part;
  if (tag === "h1") return null;
  if (tag === "li" && isOwn(part)) return ownItem(part);
  if (tag === "code" && ownRule(children[0])) return `“${label(children[0])}”`;
  if (tag === "li" && isNamed(part)) children[0] = ["b", label(children[0][1])];
  const inner = children.map((child) => build(child, tag === "td"));
  return el(tag === "h2" ? "h3" : tag, inner);
}

/** As they were typed, if they were. */
export const downloadRules = ({ rules, toml, text = toml }) =>
  download(fileName(rules.name, "rules"), text);

export function showRules(described) {
  const sections = [];
  for (const node of described.description.map((part) => build(part)).filter(Boolean)) {
    if (node.tagName === "H3" || !sections.length) sections.push(el("section"));
    sections.at(-1).append(node);
  }
  const buttons = el(
    ".buttons",
    button("Print", () => print(), "main"),
    button("Download as TOML", () => downloadRules(described)),
  );
  // The list of keys says again, for programmers, what is marked as changed above it.
  const isForPeople = (section) => !section.textContent.startsWith("Options that differ");
  const article = el("article", sections.filter(isForPeople));
  const node = dialog(titleOf(described.look.title), [buttons, article], "rules");
  // Longer rules get smaller type, to stay on one sheet. The area of a letter goes by its square.
  const letters = article.textContent.length + LINE * article.querySelectorAll("li, tr, h3").length;
  const points = Math.min(Math.max(10 * Math.sqrt(LETTERS_A_SHEET / letters), 6), 11);
  node.style.setProperty("--on-paper", `${points}pt`);
}

/** What the rules say of a house rule's verb, or of a word that an own rule offers. */
export function wordsOn(described, verb) {
  const items = described.description.flatMap((part) => (part[0] === "ul" ? part.slice(1) : []));
  const isVerb = (part) => part[0] === "code" && part[1].split(" ")[0] === verb;
  const isPointer = (item) => item.some((part) => /But see $/.test(part));
  const found = items.filter((item) => item.some(isVerb) && !isPointer(item) && !isOwn(item));
  const ofHouse = found.map((item) =>
    build(["p", ...(isNamed(item) ? [item[2].slice(2), ...item.slice(3)] : item.slice(1))]),
  );
  const reads = (text) => [...`${text}`.matchAll(/said\s*\(\W*(\w+)/gi)].some((x) => x[1] === verb);
  const own = Object.values(described.rules.rule ?? {}).filter(
    (rule) => rule.offer === verb || Object.values(rule).some(reads),
  );
  return [...ofHouse, ...own.map((rule) => el("p", rule.says))];
}
