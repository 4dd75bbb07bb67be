// Whether this browser is keeping what it is given, and what to say if it is not.

import { el } from "./dom.js";

const CAUSES = {
  QuotaExceededError: "This browser's storage is full",
  Apart: "Another tab has changed a table that this one had not saved",
  VersionError: "The storage belongs to a newer version of this site",
};
const inWords = (name) => CAUSES[name] ?? "This browser does not let the page store anything";
const troubles = new Map();
const changes = new EventTarget();

/** `trouble` is the name of the error that a part of the storage gave, or null if it works. */
export function noteStorage(part, trouble) {
  if (trouble === (troubles.get(part) ?? null)) return;
  if (trouble) troubles.set(part, trouble);
  else troubles.delete(part);
  changes.dispatchEvent(new Event("change"));
}

/** The start of a sentence, or null if all is kept. */
export function storageTrouble() {
  const [name] = troubles.values();
  return name ? inWords(name) : null;
}

/** Why a table may be stored and still not be found, or null. */
export function whyUnread() {
  const name = troubles.get("tables");
  return name && name !== "Apart" && name !== "QuotaExceededError" ? inWords(name) : null;
}

/** `then` is called now, and at each change until the signal is aborted. */
export function watchStorage(then, signal) {
  changes.addEventListener("change", then, { signal });
  then();
}

export function storageWarning(hasServer) {
  const cause = storageTrouble();
  const lost = hasServer ? "your rules and the links to your tables are" : "what you do here is";
  const words = `${cause}, so ${lost} lost when the page closes. Download what you want to keep.`;
  return cause && el("p.warning", words);
}
