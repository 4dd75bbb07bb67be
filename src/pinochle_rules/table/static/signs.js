// The signs of the suits, each drawn about the middle of a square of 100.

import { SUIT_LETTERS, ownWord } from "./look.js";

const PIPS = {
  S: "M0-50C12-30 44-14 44 10C44 32 16 38 5 20C6 34 10 43 18 50H-18C-10 43-6 34-5 20C-16 38-44 32-44 10C-44-14-12-30 0-50Z",
  H: "M0 48C-12 26-46 6-46-20C-46-50-8-54 0-24C8-54 46-50 46-20C46 6 12 26 0 48Z",
  D: "M0-52Q17-23 40 0Q17 23 0 52Q-17 23-40 0Q-17-23 0-52Z",
  C: "M-7-3A23 23 0 1 1 7-3L8-2A23 23 0 1 1 4 18C5 34 10 43 18 50H-18C-10 43-5 34-4 18A23 23 0 1 1-8-2Z",
};

// The German signs: the words that go with each, and its parts as classes and paths.
// The acorn is dark and slim, and the bell bright and round, so that they differ at any size.
const GERMAN = {
  acorn: {
    words: /^(eichel|acorn)/i,
    parts: [
      ["nut", "M-22 0C-26-28-14-44 0-53C14-44 26-28 22 0Z"],
      ["", "M-30 5H30C31 21 19 30 5 32L8 52H-8L-5 32C-19 30-31 21-30 5Z"],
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
      ["", "M-10 42A10 10 0 0 0 10 42A10 10 0 0 0-10 42Z"],
      ["brass", "M-42-5A42 42 0 0 0 42-5A42 42 0 0 0-42-5Z"],
      ["band", "M-42-13H42V3H-42Z"],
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
