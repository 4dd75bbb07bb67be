// What this browser keeps: the links that it has opened, its rules, and the last names.

import { reach } from "./reach.js";
import { noteStorage } from "./storage.js";

// A private window may keep nothing. Things then last as long as the page.
const unkept = new Map();

export function recall(key) {
  try {
    return JSON.parse(unkept.get(key) ?? localStorage.getItem(reach.memory + key));
  } catch {
    return null;
  }
}

export function keep(key, value) {
  unkept.set(key, JSON.stringify(value));
  let trouble = null;
  for (const [name, text] of unkept) {
    try {
      if (text === "null") localStorage.removeItem(reach.memory + name);
      else localStorage.setItem(reach.memory + name, text);
      unkept.delete(name);
    } catch (error) {
      trouble = error.name;
    }
  }
  noteStorage("memory", trouble);
}

export const knownTables = () => recall("tables") ?? [];
export const known = (table) => knownTables().find((each) => each.table === table);

/** `facts` has the table's id, and its secrets under their roles. */
export function remember(facts) {
  const others = knownTables().filter((each) => each.table !== facts.table);
  keep("tables", [{ ...known(facts.table), ...facts, seen: Date.now() }, ...others]);
}

/**
 * A host may open a friend's seat, and even play a card for them. So this browser's own `seat` is
 * the one in which it has made most `moves`. Before any, it is the seat that was opened first,
 * which for a host must also be the `first` person's.
 */
export function rememberSeat(table, secret, name, moves) {
  const { seats = {}, host, first, seat: own } = known(table) ?? {};
  const isLikely = !host || (secret === first && !Object.keys(seats).length);
  seats[secret] = { name, moves: (seats[secret]?.moves ?? 0) + moves };
  const isOwn = seats[secret].moves > (seats[own]?.moves ?? 0) || (!own && isLikely);
  remember({ table, seats, ...(isOwn && { seat: secret }) });
}

export function forget(secret) {
  const isOther = ({ host, seat, onlooker, seats = {} }) =>
    ![host, seat, onlooker, ...Object.keys(seats)].includes(secret);
  keep("tables", knownTables().filter(isOther));
}
