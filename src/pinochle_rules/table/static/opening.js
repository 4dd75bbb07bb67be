// Makes a table, from the first page's rules or from a file, and goes to it.

import { dialog, el, fill, select, showProblem } from "./dom.js";
import { call, makeTable } from "./line.js";
import { remember } from "./memory.js";
import { whoMayPlay } from "./players.js";
import { reach } from "./reach.js";
import { standings } from "./scores.js";
import { isOver, titleOf } from "./words.js";

const OTHER_KINDS = [
  ["image/", "a picture"],
  ["video/", "a video"],
  ["application/pdf", "a PDF"],
];
const WHAT_OPENS = "Choose a rules file, a game's record or a score sheet.";

export async function goToNewTable(wanted, kind, title) {
  const { table, host, seats } = await makeTable(wanted);
  const names = wanted.players.map((each) => each.name);
  const people = seats.filter(Boolean);
  // Or a browser that is short of room may throw its games away unasked.
  if (!reach.isRemote) navigator.storage?.persist?.().catch(() => {});
  remember({ table, host, first: people[0], title, names, kind });
  location.assign(reach.linkTo(people.length === 1 ? people[0] : host));
}

/** A record or a score sheet is carried on. The text of any other file is given back, as rules. */
export async function openFile(file, bots, note) {
  const other = OTHER_KINDS.find(([start]) => file.type.startsWith(start));
  if (other) throw new Error(`“${file.name}” is ${other[1]}. ${WHAT_OPENS}`);
  const found = await call("files", file);
  if (!note.isConnected) return; // The first page has been left meanwhile.
  if (found.kind === "rules") {
    fill(note, found.warning);
    return found.text;
  }
  const isGame = found.kind === "game";
  const who = found.names.map((name) =>
    select(whoMayPlay(bots), "", { "aria-label": `Who plays for ${name}` }),
  );
  const problem = el("p.problem", { role: "alert" });
  const go = el("button.main", isGame ? "Open the game" : "Go on keeping score");
  const onsubmit = async (event) => {
    event.preventDefault();
    const players = found.names.map((name, seat) => ({ name, bot: who[seat].value || null }));
    go.disabled = true;
    await goToNewTable({ record: found.text, players }, found.kind, found.look.title).catch(
      (error) => showProblem(problem, error),
    );
    go.disabled = false;
  };
  const state = isOver(found) ? "This game is over." : "This game is not over.";
  const form = el(
    "form",
    { onsubmit },
    found.warning && el("p.problem", found.warning),
    standings({ ...found, target: null, ledgers: {} }),
    el("p", `${state} It opens at a new table${reach.isRemote ? ", with new links" : ""}.`),
    isGame && found.names.map((name, seat) => el(".player", el("bdi", name), who[seat])),
    problem,
    el(".buttons", go),
  );
  dialog(titleOf(found.look.title), form, "small");
}
