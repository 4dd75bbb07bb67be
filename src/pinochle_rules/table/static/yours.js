// The tables that this browser has been at, and how each stands.

import { $, button, el, fill } from "./dom.js";
import { call } from "./line.js";
import { forget, knownTables } from "./memory.js";
import { reach } from "./reach.js";
import { whoWon } from "./sentences.js";
import { whyUnread } from "./storage.js";
import { capital, isOver, series, sideNames, signed, titleOf } from "./words.js";

const IN_SIGHT = 3;
// The server opens each table to answer, so they are asked for one after another.
let asked = Promise.resolve();

export function drawYourTables(node) {
  const tables = knownTables();
  const rows = (some) => some.map((each) => row(each, () => drawYourTables(node)));
  const older = el("ul");
  const ontoggle = () => older.firstChild || fill(older, rows(tables.slice(IN_SIGHT)));
  const more = el("li", el("details", { ontoggle }, el("summary", "Older"), older));
  fill($("ul", node), rows(tables.slice(0, IN_SIGHT)), tables.length > IN_SIGHT && more);
  node.hidden = !tables.length;
}

function row(known, forgotten) {
  const secret = known.seat ?? known.host ?? known.onlooker ?? Object.keys(known.seats)[0];
  const title = el("b", titleOf(known.title));
  const standing = el("span", series(known.names));
  const when = new Date(known.seen).toLocaleString(undefined, {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  });
  const link = el(
    "a",
    { href: reach.linkTo(secret) },
    title,
    standing,
    el("span", role(known), " · ", el("time", when)),
  );
  const node = el("li", link);
  const tag = (words, kind = "") => title.after(el(`small.state.${kind}`, words));
  const remove = () => {
    forget(secret);
    forgotten();
  };
  asked = asked.then(() => call("summary", { secret }));
  asked = asked.then(
    (table) => {
      if (table.kind === "closed") return tag("Shut", "gone");
      const scores = sideNames(table).map((name, side) => `${name} ${signed(table.scores[side])}`);
      const won = isOver(table) && ` ${whoWon(table)}`;
      fill(title, titleOf(table.look.title));
      fill(standing, `${scores.join(", ")}.`, won);
      const game = table.game > 1 ? `Game ${table.game}` : "";
      const stage = won ? "over" : `deal ${table.deals + 1}`;
      tag(game ? `${game}, ${stage}` : capital(stage), won ? "" : "on");
    },
    (error) => {
      if (error.code !== "no_table") return;
      if (whyUnread() && !error.values.deleted) return tag("Cannot be read now", "gone");
      tag(error.values.deleted ? "Deleted" : "Gone", "gone");
      node.append(
        button("Forget", remove, "quiet", { "aria-label": `Forget ${title.textContent}` }),
      );
    },
  );
  return node;
}

function role({ kind, seat, seats, host }) {
  if (seat) return seats?.[seat] ? ["You are ", el("bdi", seats[seat].name)] : "You play";
  if (kind === "sheet") return host ? "You keep the score" : "You follow the score";
  return host ? "You are the host" : "You watch";
}
