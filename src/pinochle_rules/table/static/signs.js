// The signs of the suits, each drawn about the middle of a square of 100.

import { SUIT_LETTERS, ownWord } from "./look.js";

const PIPS = {
  S: "M0-50C12-30 44-14 44 10C44 32 16 38 5 20C6 34 10 43 18 50H-18C-10 43-6 34-5 20C-16 38-44 32-44 10C-44-14-12-30 0-50Z",
  H: "M0 48C-12 26-46 6-46-20C-46-50-8-54 0-24C8-54 46-50 46-20C46 6 12 26 0 48Z",
  D: "M0-52Q17-23 40 0Q17 23 0 52Q-17 23-40 0Q-17-23 0-52Z",
  C: "M-7-3A23 23 0 1 1 7-3L8-2A23 23 0 1 1 4 18C5 34 10 43 18 50H-18C-10 43-5 34-4 18A23 23 0 1 1-8-2Z",
};

// The German signs: the words that go with each, and its parts as classes and paths.
const GERMAN = {
  acorn: {
    words: /^(eichel|acorn)/i,
    parts: [
      ["nut", "M-24 0C-28-28-15-44 0-52C15-44 28-28 24 0Z"],
      ["", "M-34-3H34C36 17 21 29 5 31L8 51H-8L-5 31C-21 29-36 17-34-3Z"],
    ],
  },
  leaf: {
    words: /^(schipp|blatt|laub|grün|gras|lea[fv])/i,
    parts: [
      [
        "",
        "M0-52C12-34 44-22 44 8C44 32 18 37 4 26L7 51H-7L-4 26C-18 37-44 32-44 8C-44-22-12-34 0-52Z",
      ],
      ["vein", "M0-28V24M0 16L22 0M0 16L-22 0M0-2L13-14M0-2L-13-14"],
    ],
  },
  bell: {
    words: /^(schell|bollen|bell)/i,
    parts: [
      ["", "M-41-6A41 41 0 0 0 41-6ZM-11 41A11 11 0 0 0 11 41A11 11 0 0 0-11 41Z"],
      ["brass", "M-41-6A41 41 0 0 1 41-6Z"],
      ["band", "M-42-14H42V2H-42Z"],
    ],
  },
};

const germanSign = (suit) =>
  Object.keys(GERMAN).find((name) => GERMAN[name].words.test(ownWord(suit) ?? ""));

/** A suit's letter, or the German sign that its word means. Alone, "Schippen" is just spades. */
export function signOf(suit) {
  const isGerman = SUIT_LETTERS.some((each) => ["acorn", "bell"].includes(germanSign(each)));
  return (isGerman && germanSign(suit)) || suit;
}

export function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export function pip(suit, x, y, size, isUpsideDown = false) {
  const transform = `translate(${x} ${y}) scale(${size / 100}) rotate(${isUpsideDown * 180})`;
  const parts = GERMAN[signOf(suit)]?.parts ?? [["", PIPS[suit]]];
  const paths = parts.map(([kind, d]) => svg("path", { class: kind, d }));
  return svg("g", { transform, fill: "currentColor" }, ...paths);
}

/** The sign of a suit, as high as the text around it. */
export function sign(suit) {
  const kind = `sign suit-${signOf(suit)}`;
  const attributes = { viewBox: "0 0 100 100", class: kind, "aria-hidden": true };
  return svg("svg", attributes, pip(suit, 50, 50, 96));
}
