// What this browser keeps: the links that it has opened, and the last rules and names.

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`pinochle.${key}`));
  } catch {
    return null;
  }
}

export function keep(key, value) {
  try {
    localStorage.setItem(`pinochle.${key}`, JSON.stringify(value));
  } catch {
    // A private window may keep nothing. The links still work.
  }
}

export const knownTables = () => recall("tables") ?? [];
export const known = (table) => knownTables().find((each) => each.table === table);

/** `facts` has the table's id, and its secrets under their roles. */
export function remember(facts) {
  const others = knownTables().filter((each) => each.table !== facts.table);
  keep("tables", [{ ...known(facts.table), ...facts, seen: Date.now() }, ...others]);
}

export function forget(secret) {
  const isOther = (each) => ![each.host, each.seat, each.onlooker].includes(secret);
  keep("tables", knownTables().filter(isOther));
}

// After the #, a secret is sent to no server, and so is in no log.
export const linkTo = (secret) => `/table#${secret}`;
