// A box in which a seat gets another name.

import { el, showProblem } from "./dom.js";

/** `done` is called once the table has stored the name. */
export function nameForm(table, seat, name, done) {
  const field = el("input", { value: name, required: true, maxlength: 24, autocomplete: "off" });
  const problem = el("p.problem", { role: "alert" });
  const onsubmit = (event) => {
    event.preventDefault();
    const failed = (error) => showProblem(problem, error);
    table.ask("rename", { seat, name: field.value }).then(done, failed);
  };
  return el(
    "form.naming",
    { onsubmit },
    el("label", "Name", field),
    el("button", "Rename"),
    problem,
  );
}
