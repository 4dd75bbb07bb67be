// The dialog in which a rule is added, from a recipe or from nothing but a name.

import { labelled } from "./boxes.js";
import { button, dialog, el, fill } from "./dom.js";
import { asName, fitted, freeName, takenNames } from "./fitting.js";
import { call } from "./line.js";
import { counted, label } from "./words.js";

/** Each as its name and itself. With no `names`, it is all of them. */
export const recipesNamed = (names, schema) =>
  Object.entries(schema["x-recipes"]).filter(([name]) => names?.includes(name) ?? true);

/** `add` is given the `changes` to make, and the names of the rules that they have `added`. */
export function askForRule(table, add, search = "") {
  const done = (addition) => {
    node.close();
    add(addition);
  };
  const tile = ([, recipe]) => {
    const addition = fitted(recipe, table);
    const game = recipe.rules.extends;
    const isNew = addition.changes.length > 0;
    const notes = isNew ? addition.notes : ["You have this already."];
    const words = [
      el("b", recipe.title),
      Object.values(recipe.rules.rule).map(({ says }) => el("span", says)),
      notes.map((each) => el("span.fitted", each)),
      game !== table.game && el("small", `Written for another game: ${table.titleOfGame(game)}`),
    ];
    return button(words, () => done(addition), "recipe", { disabled: !isNew });
  };
  const [list, count] = [el(".menu"), el("p.aside", { role: "status" })];
  const filter = async () => {
    const typed = box.value.trim();
    list.inert = true; // What it shows is out of date.
    const reply = typed ? await call("search", { words: typed }).catch((error) => error) : {};
    if (typed !== box.value.trim()) return;
    list.inert = false;
    if (reply instanceof Error) return fill(count, reply.message);
    const found = recipesNamed(reply.recipes, table.schema);
    fill(list, found.map(tile));
    const words = `${counted(found.length, "recipe")}. Pick one that is close, and then change it.`;
    fill(count, found.length ? words : "No recipe has those words. Try fewer, or a blank rule.");
  };
  const box = el("input", {
    type: "search",
    value: search,
    maxlength: 200,
    "aria-label": "Search the recipes",
    placeholder: "Search, as for “renege”",
    oninput: filter,
  });
  const node = dialog("Add a rule", [box, blank(table, done), count, list], "recipes");
  filter();
}

function blank(table, done) {
  const add = (wanted) => {
    const name = freeName(wanted || "our_rule", takenNames(table));
    done({ changes: [[["rule", name], { says: `${label(name)}.`, add: 0 }]], added: [name] });
  };
  return el("details", el("summary", "Or start from a blank rule"), nameForm("", "Add it", add));
}

/** `then` is given the name as a rules file has it. */
export function nameForm(value, words, then) {
  const box = el("input", { value, placeholder: "Big meld", maxlength: 50, autocomplete: "off" });
  const onsubmit = (event) => {
    event.preventDefault();
    then(asName(box.value));
  };
  return el("form", { onsubmit }, labelled("A short name for it", box), el("button.main", words));
}
