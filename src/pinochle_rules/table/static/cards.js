// The cards, drawn in SVG on a face of 100 by 140.

import { el } from "./dom.js";
import { index, nameOf, ownWord } from "./look.js";
import { pip, sign, signOf, svg } from "./signs.js";

const pairs = (...rows) => rows.flatMap((y) => [39, 61].map((x) => [x, y]));
const SPOTS = {
  7: [...pairs(32, 70, 108), [50, 51]],
  8: [...pairs(32, 70, 108), [50, 51], [50, 89]],
  9: [...pairs(29, 55, 85, 111), [50, 70]],
  T: [...pairs(27, 57, 83, 113), [50, 42], [50, 98]],
};

// The upper half of each court card, as classes and paths.
const ROBE = [
  ["robe", "M27 70C28 58 36 53 50 52C64 53 72 58 73 70Z"],
  ["gold", "M38 54L50 70L62 54L57 52L50 61L43 52Z"],
];
const FACE = [
  ["skin", "M42 33H58V43C58 55 42 55 42 43Z"],
  ["ink", "M45 40h2.4M52.6 40H55M48 47.5q2 1.4 4 0"],
];
const COURTS = {
  K: [
    ...ROBE,
    ["grey", "M39 32H61C65 42 63 50 58 51H42C37 50 35 42 39 32Z"],
    ...FACE,
    ["grey", "M42 44C45 47 47 44 50 45C53 44 55 47 58 44C58 53 54 57 50 60C46 57 42 53 42 44Z"],
    ["gold", "M39 34L36 20L44 27L50 18L56 27L64 20L61 34Z"],
  ],
  Q: [
    ["hair", "M39 32H61C62 42 68 48 66 58H34C32 48 38 42 39 32Z"],
    ...ROBE,
    ...FACE,
    ["hair", "M41 33H59V40C55 38 52 36 50 34C48 36 45 38 41 40Z"],
    ["gold", "M40 33L38 25Q42 22 45 27Q50 16 55 27Q58 22 62 25L60 33Z"],
  ],
  J: [
    ...ROBE,
    ["gold", "M39 32H61C63 38 65 44 61 48H39C35 44 37 38 39 32Z"],
    ...FACE,
    ["gold", "M54 29C58 20 65 18 71 19C69 25 63 29 54 31Z"],
    ["robe", "M37 35C33 27 42 23 51 24C60 24 65 29 62 35Z"],
  ],
};

// In place of the queen, a German deck has an officer.
const OBER = [
  ...ROBE,
  ["hair", "M39 32H61C63 38 63 44 60 47H40C37 44 37 38 39 32Z"],
  ...FACE,
  ["hair", "M44 46.5Q47 43.5 50 45Q53 43.5 56 46.5Q53 46.5 50 46Q47 46.5 44 46.5Z"],
  ["grey", "M44 27C38 19 33 18 29 19C31 25 37 29 44 30Z"],
  ["robe", "M33 35L41 30L43 20H57L59 30L67 35Z"],
  ["gold", "M41 30H59L58.4 27H41.6Z"],
];

const bothWays = (make) => [
  svg("g", {}, ...make()),
  svg("g", { transform: "rotate(180 50 70)" }, ...make()),
];

function middle(rank, suit) {
  if (rank in SPOTS) return SPOTS[rank].map(([x, y]) => pip(suit, x, y, 17, y > 70));
  if (!(rank in COURTS)) return [pip(suit, 50, 72, 50)];
  const parts = /^ober/i.test(ownWord(rank) ?? "") ? OBER : COURTS[rank];
  const figure = () => parts.map(([kind, d]) => svg("path", { class: kind, d }));
  const frame = svg("rect", { class: "frame", x: 27, y: 15, width: 46, height: 110, rx: 3 });
  return [frame, ...bothWays(figure)];
}

/** A card, face up. Its size comes from the CSS variable --card. */
export function face(card) {
  const [rank, suit] = card;
  const squeeze = rank === "T" ? { textLength: 23, lengthAdjust: "spacingAndGlyphs" } : {};
  const corner = () => [
    svg("text", { x: 14.5, y: 28, ...squeeze }, index(card[0])),
    pip(suit, 14.5, 46, 24),
  ];
  const parts = [...middle(rank, suit), ...bothWays(corner)];
  const picture = svg("svg", { viewBox: "0 0 100 140", "aria-hidden": true }, ...parts);
  return el(`span.card.suit-${signOf(suit)}`, { role: "img", "aria-label": nameOf(card) }, picture);
}

export const back = () => el("span.card.back");

/** Cards side by side, or as many backs if they cannot be seen. */
export function spread(cards, count = cards.length) {
  if (cards?.length) return el("span.spread", cards.map(face));
  const label = `${count} face down`;
  const backs = Array.from({ length: Math.min(count, 6) }, back);
  return el("span.spread", { role: "img", "aria-label": label }, backs);
}

/** A card within a sentence. */
export function token(card) {
  const attributes = { role: "img", "aria-label": nameOf(card) };
  return el(`span.token.suit-${signOf(card[1])}`, attributes, index(card[0]), sign(card[1]));
}
