// The library's names and sentences, as people read and hear them.

import { nameOf, token } from "./cards.js";

const CARD = /\b([ATKQJ987][SHDC])\b\**/;
const TITLES = {
  two_player: "Two-handed",
  three_player: "Three-handed",
  four_partnership: "Partnerships",
};

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const spaced = (name) => String(name).replaceAll("_", " ");
export const label = (name) => capital(spaced(name));
export const titleOf = (name) =>
  Object.hasOwn(TITLES, name) ? TITLES[name] : /^[a-z]+(_[a-z]+)+$/.test(name) ? label(name) : name;
// A name that is read from the right would take the words beside it along.
const apart = (name) =>
  /[\p{sc=Arabic}\p{sc=Hebrew}]/u.test(name) ? `\u200e\u2068${name}\u2069` : name;
export const series = (items) => new Intl.ListFormat("en-GB").format(items.map(apart));
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;
export const signed = (points) => (points < 0 ? `−${-points}` : `${points}`);
export const sideNames = ({ names, sides }) =>
  sides.map((seats) => series(seats.map((seat) => names[seat])));
export const fileName = (title, kind) =>
  `${title.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "pinochle"}-${kind}.toml`;

/** Text that has no player's name in it, with its cards drawn. */
export const withCards = (text) =>
  text.split(CARD).map((part, place) => (place % 2 ? token(part) : part));

/** Only an event's own cards are taken for cards, as a player may be called JD. */
function around(event, show) {
  const written = event.cards.join(" ");
  const place = written ? event.text.lastIndexOf(written) : -1;
  if (place < 0) return [event.text];
  return [event.text.slice(0, place), show(), event.text.slice(place + written.length)];
}

export const sentence = (event) => around(event, () => withCards(event.cards.join(" ")));
export const spoken = (event) => around(event, () => series(event.cards.map(nameOf))).join("");
