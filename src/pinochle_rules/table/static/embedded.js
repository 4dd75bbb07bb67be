// Tells the page in whose frame the table is how a game has ended.

import { look } from "./look.js";
import { known, remember } from "./memory.js";
import { titleOf } from "./words.js";

/** `game` is a view or a score sheet. Each result is told once, though a sheet's may be corrected. */
export function tellParent(state, game) {
  if (parent === window) return;
  const { names, sides, scores, winners, end_reason } = game;
  const result = { names, sides, scores, winners, end_reason };
  const told = JSON.stringify(result);
  // The next game may have been dealt while the end of this one is on the screen.
  const number = (state.view ?? state).winners.length ? state.game : state.game - 1;
  if (known(state.table)?.told === `${number} ${told}`) return;
  remember({ table: state.table, told: `${number} ${told}` });
  const { table, kind } = state;
  const about = { table, game: number, kind, rules: titleOf(look.title) };
  parent.postMessage({ type: "pinochle-game-over", ...about, ...result }, "*");
}
