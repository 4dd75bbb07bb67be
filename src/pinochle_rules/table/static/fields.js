// A field for each option, made from its JSON Schema.
//
// A `place` has the option's `key`, and the `form` that knows its value and takes its changes.

import { customMelds } from "./custom_melds.js";
import { button, el, redraw, select, typedNumber } from "./dom.js";
import { label, series, spaced } from "./words.js";

const RANKS = "ATKQJ987";
const LETTERS = { S: "Spades", H: "Hearts", D: "Diamonds", C: "Clubs", T: "10" };
let ids = 0;

export const inside = (place, name, more) => ({ ...place, key: [...place.key, name], ...more });
export const newId = () => `option-${++ids}`;
const inWords = (code) => (code.includes("_") ? `“${label(code)}”` : code);
const isEntryName = (name) => name !== "inherit";
const summary = (schema) => schema.description?.split("\n\n")[0];

export const help = (words, id) =>
  words &&
  el(
    "small",
    { id },
    words.replace(/`([^`]*)`/g, (_, code) => inWords(code)),
  );

/** Have the form call `refresh` each time that the rules have been read again. */
export function kept(node, refresh) {
  node.classList.add("kept");
  node.refresh = refresh;
  refresh();
  return node;
}

export function field(given, place, title = label(place.key.at(-1))) {
  const kinds = given.anyOf?.filter((each) => each.type !== "null") ?? [];
  const schema = { ...(kinds.length === 1 && kinds[0]), ...given };
  if (schema.type === "object") return group(schema, place, title);
  if (schema.items?.enum) return ticks(schema, place, title);
  const id = newId();
  const words = kinds.length > 1 ? kinds.flatMap((each) => each.enum ?? []) : [];
  const about = [
    summary(schema),
    schema.type === "array" && "Put commas between items.",
    words.length > 0 && `Type a number, or ${series(words.map((each) => `“${each}”`))}.`,
  ].filter(Boolean);
  const control = (schema.type === "boolean" || schema.enum ? choice : box)(schema, place);
  control.id = id;
  if (about.length) control.setAttribute("aria-describedby", `${id}-help`);
  return el(
    ".field",
    { "data-option": place.key.join(".") },
    el("label", { for: id }, title),
    control,
    help(about.join(" "), `${id}-help`),
  );
}

function choice(schema, { key, form }) {
  const choices = schema.enum ?? [true, false];
  const all = schema.default == null ? [undefined, ...choices] : choices;
  const word = (x) => (typeof x === "boolean" ? (x ? "yes" : "no") : spaced(x ?? "not set"));
  const usual = () => form.usual(key) ?? schema.default;
  const onchange = () => {
    const value = all[node.selectedIndex];
    form.change(key, value === usual() ? undefined : value);
  };
  const node = select(
    all.map((each) => [each ?? "", word(each)]),
    undefined,
    { onchange },
  );
  return kept(node, () => {
    node.selectedIndex = Math.max(all.indexOf(form.value(key) ?? usual()), -1);
    if (node.selectedIndex < 0 && all[0] === undefined) node.selectedIndex = 0;
  });
}

function ticks(schema, { key, form }, title) {
  const onchange = () =>
    form.change(
      key,
      schema.items.enum.filter((_, place) => boxes[place].checked),
    );
  const boxes = schema.items.enum.map(() => el("input", { type: "checkbox", onchange }));
  const chips = boxes.map((each, at) => el("label.chip", each, spaced(schema.items.enum[at])));
  const node = el(
    "fieldset.field.plain",
    { "data-option": key.join(".") },
    el("legend", title),
    el(".chips", chips),
    help(summary(schema)),
  );
  return kept(node, () => {
    const value = [form.value(key) ?? schema.default].flat();
    boxes.forEach((each, place) => (each.checked = value.includes(schema.items.enum[place])));
  });
}

function box(schema, { key, form, isEntry }) {
  const node = el("input", {
    inputmode: schema.type === "integer" && schema.minimum >= 0 && "numeric",
    autocomplete: "off",
    autocapitalize: "off",
    // An entry that is left out of a table that is given whole is 0, and not its usual value.
    oninput: () => form.change(key, read(schema, node.value) ?? (isEntry ? form.based(key) : null)),
  });
  return kept(node, () => {
    node.placeholder = written(form.usual(key) ?? schema.default);
    if (node !== document.activeElement) node.value = written(form.value(key));
  });
}

const isPlain = (value) => typeof value !== "object";

function written(value) {
  if (Array.isArray(value) && value.every(isPlain)) return value.join(", ");
  return isPlain(value ?? "") ? (value ?? "") : JSON.stringify(value);
}

function read(schema, text) {
  if (schema.type === "string" || !text.trim()) return text.trim() || undefined;
  if (/^\s*[[{]|^(true|false)$/.test(text)) {
    try {
      return JSON.parse(text);
    } catch {
      return text;
    }
  }
  if (schema.type === "number" && isFinite(text)) return Number(text);
  if (schema.type !== "array") return typedNumber(text);
  const item = (each, at) => read(schema.prefixItems?.[at] ?? schema.items ?? {}, each);
  return text
    .split(",")
    .filter((each) => each.trim())
    .map(item);
}

/** The fields of a table. */
export function fieldsOf(schema, place) {
  const names =
    schema.propertyNames?.enum?.filter(isEntryName) ?? Object.keys(schema.properties ?? {});
  if (schema.propertyNames?.title === "Rank")
    names.sort((a, b) => RANKS.indexOf(a) - RANKS.indexOf(b));
  const isEntry = typeof schema.additionalProperties === "object";
  const of = (name) => schema.properties?.[name] ?? schema.additionalProperties ?? {};
  const title = (name) => (schema.propertyNames && LETTERS[name]) || undefined;
  return names.map((name) => field(of(name), inside(place, name, { isEntry }), title(name)));
}

function group(schema, place, title) {
  const fields = fieldsOf(schema, place);
  const attributes = { "data-option": place.key.join(".") };
  const about = help(summary(schema));
  if (schema.additionalProperties === false || schema.required)
    return el("fieldset", attributes, el("legend", title), about, el(".fields", fields));
  const entry = schema.additionalProperties ?? {};
  const madeUp = () => (entry.title === "MeldRow" ? melds(place) : entries(entry, place));
  const content = fields.length ? el(".fields.short", fields) : madeUp();
  return el("details.inner", attributes, el("summary", title), about, content);
}

function melds(place) {
  const list = el("div");
  return kept(list, () => {
    const rows = place.form.value(place.key) ?? {};
    redraw(list, rows, () => customMelds(place, Object.keys(rows).filter(isEntryName)));
  });
}

/** A table whose keys the user makes up, such as the levels of a stake. */
function entries(schema, place) {
  const { form } = place;
  const list = el("div");
  const name = el("input", {
    "aria-label": `A new entry for ${spaced(place.key.at(-1))}`,
    placeholder: "A name",
    autocapitalize: "off",
  });
  const names = () => Object.keys(form.value(place.key) ?? {}).filter(isEntryName);
  const entry = (key) => {
    const remove = () => {
      form.change([...place.key, key], null, true);
      name.focus();
    };
    return [
      field(schema, inside(place, key, { isEntry: true })),
      button(`Remove ${spaced(key)}`, remove, "quiet"),
    ];
  };
  const add = () => {
    const key = name.value.trim().replace(/\s+/g, "_").toLowerCase();
    if (!key || names().includes(key)) return name.focus();
    form.change([...place.key, key], { object: {}, integer: 1 }[schema.type] ?? spaced(key));
    name.value = "";
  };
  name.onkeydown = (event) => void (event.key === "Enter" && add());
  kept(list, () => redraw(list, names(), () => names().map(entry)));
  return [list, el(".buttons", name, button("Add", add))];
}
