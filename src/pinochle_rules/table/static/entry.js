// A form that writes a row of the score sheet: a new one, a correction, or one that was left out.
//
// A `place` is empty for a new row. It has the `row` to correct, or the `number` to insert at.

import { labelled, mistake, numberBox } from "./boxes.js";
import { dialog, el, fill, select, showProblem } from "./dom.js";
import { placeNow } from "./placing.js";
import { reach } from "./reach.js";
import { markIfLate } from "./waiting.js";
import { sideNames } from "./words.js";

const WAITING = reach.isRemote
  ? "Waiting for the server. It will be saved once the connection is back."
  : "Waiting for the table. It will be saved in a moment.";
const SCORED =
  "A deal has been scored on another phone meanwhile. If it was not this one, save again.";

/**
 * What is typed stays until the row is stored. `read` gives the fields of the request, and `around`
 * is given the job of reading and writing it, to run.
 *
 * Until the server has answered, `page.showSaving()` brings this form back. A second form would
 * take the row for another phone's, or write it twice.
 */
export function rowForm(page, { title, row, number }, { fields, buttons, read, explain, around }) {
  const problem = el("p.problem", { role: "alert" });
  const waiting = el("p.warning.waiting", { role: "status" });
  const save = el("button.main", "Save");
  const isNew = !row && !number;
  let [seen, moment] = [page.sheet, page.moment()];
  let place = { number: row?.number ?? number ?? null, insert: !!number };

  const complain = (error) => {
    showProblem(problem, error, error.code ? explain(error) : error.message);
    error.control?.dispatchEvent(new Event("sought", { bubbles: true }));
    error.control?.focus();
  };
  /** Follow what has changed on the sheet, and warn once of whatever bears on this row. */
  const catchUp = (isDeal) => {
    if (isNew) {
      const isScored = isDeal && moment !== page.moment();
      moment = page.moment();
      if (isScored) throw new Error(SCORED);
    } else if (seen.game === page.sheet.game) {
      const { warning, ...now } = placeNow(place, seen, page.sheet);
      [seen, place] = [page.sheet, now];
      if (warning) throw new Error(warning);
    } else throw new Error("The next game has begun, so the last can no longer be corrected.");
  };
  const send = async (given) => {
    catchUp(!!given.deal);
    const { revision } = page.sheet;
    try {
      await page.table.ask("write", { revision, ...place, ...given });
    } catch (error) {
      if (error.code !== "stale" || revision === page.sheet.revision) throw error;
      await send(given); // It has crossed another phone's change on the line.
    }
  };
  const write = async () => send(await read());
  const mark = (isWaiting) => {
    fill(waiting, isWaiting && WAITING);
    // What is typed now would not be in the row.
    for (const part of form.children) part.inert = isWaiting && !part.contains(save);
  };
  const show = () => {
    if (node.open) return;
    document.body.append(node);
    node.showModal();
  };
  const onsubmit = async (event) => {
    event.preventDefault();
    if (page.showSaving) return;
    page.showSaving = show;
    save.textContent = "Saving…";
    showProblem(problem);
    try {
      await markIfLate(around ? around(write) : write(), mark);
      node.close();
    } catch (error) {
      if (error.code !== "no_table") show();
      complain(error);
    }
    page.showSaving = null;
    save.textContent = "Save";
  };
  const oninput = () => showProblem(problem);
  const foot = el(".buttons", problem, waiting, buttons, save);
  const form = el("form", { onsubmit, oninput }, fields, foot);
  const heading = row ? `Correct row ${row.number}` : number ? `Insert row ${number}` : title;
  const node = dialog(heading, form, "entry");
  return { node, form, save, complain };
}

export function enterAdjustment(page, place = {}) {
  if (page.showSaving) return page.showSaving();
  const old = place.row?.entry ?? {};
  const side = select([...sideNames(page.sheet).entries()], old.side, {});
  const kinds = [
    [-1, "Penalty"],
    [1, "Bonus"],
  ];
  const sign = select(kinds, old.points > 0 ? 1 : -1, {});
  const points = numberBox("Points", place.row && Math.abs(old.points));
  const reason = el("input", { value: old.reason, placeholder: "Renege", maxlength: 80 });
  const fields = el(
    ".fields",
    labelled("For", side),
    labelled("Kind", sign),
    labelled("Points", points),
    labelled("Reason", reason),
  );
  const read = () => {
    if (points.read() === null) throw mistake(points, "Give the points.");
    if (!reason.value.trim()) throw mistake(reason, "Give a reason, such as a renege.");
    const figure = sign.value * points.read();
    return { adjustment: { side: +side.value, points: figure, reason: reason.value.trim() } };
  };
  const explain = (error) => error.message;
  rowForm(page, { title: "Penalty or bonus", ...place }, { fields, read, explain });
}
