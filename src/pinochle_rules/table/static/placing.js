// Where a form's row goes on a score sheet that another phone may change while the form is open.

import { isSame } from "./entered.js";
import { headline } from "./sentences.js";

const isAlike = (one, other) => isSame([one?.entry, one?.seats], [other?.entry, other?.seats]);

/** The number that a row of `before` has in `rows`. A row is known only by what was entered. */
function numberNow(before, number, rows) {
  const alike = (all) => all.filter((each) => isAlike(each, before[number - 1]));
  return alike(rows)[alike(before.slice(0, number - 1)).length]?.number;
}

/**
 * The `number` and `insert` of a write, as they were for the sheet `before`, for the sheet `now`.
 * With them comes a `warning` if the score keeper should look first.
 */
export function placeNow({ number, insert }, before, now) {
  const [old, { rows }] = [before.rows, now];
  const found = numberNow(old, number, rows);
  if (found && !insert) return { number: found, insert };

  // Failing the row itself, its place is after the nearest row above it that is still there.
  const above = old.slice(0, number - 1).map((row) => numberNow(old, row.number, rows));
  const at = found ?? (above.findLast(Boolean) ?? 0) + 1;
  const isNew = (row) =>
    row && !old.some((each) => numberNow(old, each.number, rows) === row.number);
  if (insert) {
    const warning =
      isNew(rows[at - 2]) &&
      `Row ${at - 1} is new: “${headline(now, rows[at - 2])}”. If it is not this one, save again.`;
    return { number: at, insert, warning };
  }
  const row = rows[at - 1];
  if (isNew(row) && !row.tally === !old[number - 1].tally) {
    const changed = `Row ${at} has been changed meanwhile, to “${headline(now, row)}”.`;
    return { number: at, insert, warning: `${changed} Save again to replace that.` };
  }
  const warning = "This row has been removed meanwhile. Save again to put it back.";
  return { number: at, insert: true, warning };
}
