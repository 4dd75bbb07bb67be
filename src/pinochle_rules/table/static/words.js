// The library's names and sentences, as people read and hear them.

import { token } from "./cards.js";
import { SUIT_LETTERS, nameOf, suitName, wordFor, written } from "./look.js";

const CARD = /\b([ATKQJ987][SHDC])\b\**/;

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const spaced = (name) => String(name).replaceAll("_", " ");
export const label = (name) => capital(spaced(name));
/** A meld or a pile, in the table's own words. */
export const named = (name) => capital(wordFor(name));
export const titleOf = (name) => (/^[a-z]+(_[a-z]+)+$/.test(name) ? label(name) : name);
// A name that is read from the right would take the words beside it along.
const apart = (name) =>
  /[\p{sc=Arabic}\p{sc=Hebrew}]/u.test(name) ? `\u200e\u2068${name}\u2069` : name;
export const series = (items, type = "conjunction") =>
  new Intl.ListFormat("en-GB", { type }).format(items.map(apart));
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;
export const signed = (points) => (points < 0 ? `−${-points}` : `${points}`);
export const change = (points) => (points > 0 ? `+${points}` : signed(points));
export const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
export const sideNames = ({ names, sides }) =>
  sides.map((seats) => series(seats.map((seat) => names[seat])));
/** The players of several sides. */
export const teamName = ({ names, sides }, team) =>
  series(team.flatMap((side) => sides[side]).map((seat) => names[seat]));
/** Whether a text has every word of a search. */
export const hasWords = (text, search) =>
  spaced(search.toLowerCase())
    .split(/\s+/)
    .every((word) => spaced(text.toLowerCase()).includes(word));
export const fileName = (title, kind) =>
  `${title.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "pinochle"}-${kind}.toml`;

/** Text that has no player's name in it, with its cards drawn. */
export const withCards = (text) =>
  text.split(CARD).map((part, place) => (place % 2 ? token(part) : part));

/** Actions that are taken together, such as the three cards of a pass. */
export function actionWords(actions) {
  const [verb, ...rest] = actions[0].split(" ");
  const more = actions.slice(1).flatMap((each) => each.split(" ").slice(1));
  const word = (part) => {
    if (SUIT_LETTERS.includes(part)) return suitName(part);
    if (!CARD.test(part)) return wordFor(part);
    return part.endsWith("*") && verb !== "meld" ? `the melded ${part}` : part;
  };
  return withCards([label(verb), ...[...rest, ...more].map(word)].join(" "));
}

/** Only an event's own cards are taken for cards, as a player may be called JD. */
function around(event, show) {
  const cards = event.cards.map(written).join(" ");
  const place = cards ? event.text.lastIndexOf(cards) : -1;
  if (place < 0) return [event.text];
  return [event.text.slice(0, place), show(), event.text.slice(place + cards.length)];
}

export const sentence = (event) => around(event, () => withCards(event.cards.join(" ")));
export const spoken = (event) => around(event, () => series(event.cards.map(nameOf))).join("");

/** Of a view, a score sheet or a result. A game that was abandoned has no winners. */
export const isOver = (game) => game.winners.length > 0 || game.end_reason === "abandoned";
