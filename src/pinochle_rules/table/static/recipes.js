// The dialog in which a rule is added, from a recipe or from nothing but a name.

import { labelled } from "./boxes.js";
import { button, dialog, el, fill } from "./dom.js";
import { fitted, freeName, takenNames } from "./fitting.js";
import { capital, counted, hasWords, label } from "./words.js";

/** The recipes that have all the words of a search, each as its name and itself. */
export const recipesWith = (search, schema) =>
  Object.entries(schema["x-recipes"]).filter(([name, { title, text }]) =>
    hasWords(`${name} ${title} ${text.replace(/^(extends.*|\w+ =)/gm, "")}`, search),
  );

/** `add` is given the `changes` to make, and the names of the rules that they have `added`. */
export function askForRule(table, add, search = "") {
  const done = (addition) => {
    node.close();
    add(addition);
  };
  const tile = ([, recipe]) => {
    const addition = fitted(recipe, table);
    const isNew = addition.changes.length > 0;
    const notes = isNew ? addition.notes : ["You have this already."];
    const words = [
      el("b", recipe.title),
      Object.values(recipe.rules.rule).map(({ says }) => el("span", says)),
      notes.map((each) => el("span.fitted", each)),
      el("small", `Written for: ${table.titleOfGame(recipe.rules.extends)}`),
    ];
    return button(words, () => done(addition), "recipe", { disabled: !isNew });
  };
  const [list, count] = [el(".menu"), el("p.aside", { role: "status" })];
  const filter = () => {
    const found = recipesWith(box.value, table.schema);
    fill(list, found.map(tile));
    const words = `${counted(found.length, "recipe")}. Pick one that is close, and then change it.`;
    fill(count, found.length ? words : "No recipe has those words. Try fewer, or a blank rule.");
  };
  const box = el("input", {
    type: "search",
    value: search,
    "aria-label": "Search the recipes",
    placeholder: "Search, as for “double” or “renege”",
    oninput: filter,
  });
  const node = dialog("Add a rule", [box, blank(table, done), count, list], "recipes");
  filter();
}

function blank(table, done) {
  const title = el("input", { placeholder: "Last trick bonus", maxlength: 50, autocomplete: "off" });
  const onsubmit = (event) => {
    event.preventDefault();
    const words = title.value.normalize("NFKC").toLowerCase().match(/[\p{L}\p{N}]+/gu);
    const name = freeName(words?.join("_") ?? "our_rule", takenNames(table));
    const says = `${capital(title.value.trim().replace(/\.$/, "")) || label(name)}.`;
    done({ changes: [[["rule", name], { says, add: 0 }]], added: [name] });
  };
  return el(
    "details",
    el("summary", "Or start from a blank rule"),
    el("form", { onsubmit }, labelled("A short name for it", title), el("button.main", "Add it")),
  );
}
