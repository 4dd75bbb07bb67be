// Tells the page in whose frame the table is how a game has ended.

import { look } from "./look.js";
import { known, remember } from "./memory.js";
import { isOver, titleOf } from "./words.js";

/** `game` is a view or a score sheet. Each result is told once, though a sheet's may be corrected. */
export function tellParent(state, game) {
  if (parent === window) return;
  const { table, kind } = state;
  const { names, sides, scores, winners, end_reason } = game;
  // The next game may have been dealt while the end of this one is on the screen.
  const isLatest = isOver(state.view ?? state);
  const number = isLatest ? state.game : state.game - 1;
  const about = {
    type: "pinochle-game-over",
    table,
    game: number,
    kind,
    rules: titleOf(look.title),
  };
  const message = { ...about, names, sides, scores, winners, end_reason };
  const told = JSON.stringify(message);
  if (known(table)?.told === told) return;
  remember({ table, told });
  parent.postMessage(message, "*");
}
