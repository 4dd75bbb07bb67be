// A form that writes a row of the score sheet: a new one, a correction, or one that was left out.
//
// A `place` is empty for a new row. It has the `row` to correct, or the `number` to insert at.

import { labelled, mistake, numberBox } from "./boxes.js";
import { dialog, el, select, showProblem } from "./dom.js";
import { sideNames } from "./words.js";

/**
 * What is typed stays until the row is stored. `read` gives the fields of the request, and `around`
 * is given the job of reading and writing it, to run.
 */
export function rowForm(page, { title, row, number }, { fields, buttons, read, explain, around }) {
  const problem = el("p.problem", { role: "alert" });
  const save = el("button.main", "Save");
  const isNew = !row && !number;
  const opened = page.sheet.revision;
  let [moment, isSaving] = [page.moment(), false];

  const complain = (error) => {
    showProblem(problem, error, error.code ? explain(error) : error.message);
    error.control?.dispatchEvent(new Event("sought", { bubbles: true }));
    error.control?.focus();
  };
  const write = async () => {
    // Rows may have moved, so only a new row can be saved on a sheet that has changed.
    if (isNew && moment !== page.moment()) {
      moment = page.moment();
      throw new Error(
        "A deal has been scored on another phone meanwhile. If it was not this one, save again.",
      );
    }
    const given = await read();
    const revision = isNew ? page.sheet.revision : opened;
    const place = { number: row?.number ?? number ?? null, insert: !!number };
    await page.table.ask("write", { revision, ...place, ...given });
  };
  const onsubmit = async (event) => {
    event.preventDefault();
    if (isSaving) return;
    isSaving = true;
    save.textContent = "Saving…";
    try {
      await (around ? around(write) : write());
      node.close();
    } catch (error) {
      complain(error);
    }
    isSaving = false;
    save.textContent = "Save";
  };
  const oninput = () => showProblem(problem);
  const form = el("form", { onsubmit, oninput }, fields, el(".buttons", problem, buttons, save));
  const heading = row ? `Correct row ${row.number}` : number ? `Insert row ${number}` : title;
  const node = dialog(heading, form, "entry");
  return { node, form, save, complain };
}

export function enterAdjustment(page, place = {}) {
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
