// Whether this browser is keeping what it is given, and what to say if it is not.

import { el } from "./dom.js";

const CAUSES = {
  QuotaExceededError: "This browser's storage is full",
  VersionError: "A newer version of this site has taken over the storage",
};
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
  return name ? (CAUSES[name] ?? "This browser does not let the page store anything") : null;
}

/** `then` is called now, and at each change until the signal is aborted. */
export function watchStorage(then, signal) {
  changes.addEventListener("change", then, { signal });
  then();
}

export function storageWarning() {
  const cause = storageTrouble();
  const words = "so what you do now is lost when the page closes. Download what you want to keep.";
  return cause && el("p.warning", `${cause}, ${words}`);
}
