// The form of house rules, made from the JSON Schema of a rules file. It edits `rules` in place.

import { $, button, el, fill, select, typedNumber } from "./dom.js";
import { label, spaced } from "./words.js";

const RANKS = "ATKQJ987";
const PARTS = { widow: "Widow and pass", ending: "End of the game", stock: "Two-handed" };
let ids = 0;

export function optionsForm(offer, rules, changed) {
  const { properties, $defs } = offer.schema;
  const root = { key: "", get: () => rules, changed };
  const tables = Object.entries($defs[rules.variant].properties).filter(([, x]) => x !== true);
  const plugins = child(root, "plugins");
  const fitting = Object.entries(properties.plugins.properties).filter(([name]) =>
    offer.fits[name]?.includes(rules.variant),
  );
  const parts = [...new Set(fitting.map(([, schema]) => schema["x-part"]))];
  return [
    field({ type: "string" }, child(root, "name"), "A name for these rules"),
    el(
      "fieldset",
      el("legend", "House rules"),
      el("small", "Most start with numbers for a game to 150. If you score in tens, raise them."),
      parts.map((part) => [
        el("h3.part", PARTS[part] ?? label(part)),
        el(
          ".switches",
          fitting
            .filter(([, schema]) => schema["x-part"] === part)
            .map(([name, schema]) => houseRule(schema, child(plugins, name))),
        ),
      ]),
    ),
    tables.map(([name, schema]) => field(schema, child(root, name))),
  ];
}

/** Show an error beside the field that it concerns, or take it away. */
export function markProblem(form, error) {
  form.querySelectorAll(".problem").forEach((node) => node.remove());
  form.querySelectorAll("[aria-invalid]").forEach((node) => node.removeAttribute("aria-invalid"));
  const node = nodeOf(form, error?.key);
  if (node?.matches(".field")) $("input, select", node).setAttribute("aria-invalid", "true");
  (node?.closest(".switch") ?? node)?.append(el("p.problem", error.message));
}

/** Show each warning beside the field that it concerns, in place of those that were there. */
export function markWarnings(form, warnings) {
  form.querySelectorAll(".warning").forEach((node) => node.remove());
  for (const { key, message } of warnings) {
    const node = nodeOf(form, key);
    (node?.closest(".switch") ?? node)?.append(el("p.warning", message));
  }
}

/** The field for a dotted key, or else the nearest group around it. */
function nodeOf(form, key) {
  for (const parts = key?.split(".") ?? []; parts.length; parts.pop()) {
    const node = $(`[data-option="${CSS.escape(parts.join("."))}"]`, form);
    if (node) return node;
  }
}

/** The place of one value in the rules. Setting it to undefined takes it out. */
function child(parent, name) {
  return {
    name,
    key: parent.key ? `${parent.key}.${name}` : name,
    changed: parent.changed,
    get: () => parent.get()?.[name],
    set(value) {
      if (!parent.get()) parent.set({});
      if (value === undefined) delete parent.get()[name];
      else parent.get()[name] = value;
      parent.changed();
    },
  };
}

const help = (schema, id) =>
  schema.description && el("small", { id }, schema.description.replaceAll("`", ""));

function houseRule(schema, place) {
  const own = { ...schema.properties };
  delete own.enabled;
  const id = `option-${++ids}`;
  const options = el(".fields");
  const draw = () =>
    fill(options, place.get() && Object.keys(own).map((x) => field(own[x], child(place, x))));
  const onchange = ({ target }) => {
    place.set(target.checked ? {} : undefined);
    draw();
  };
  const attributes = { type: "checkbox", checked: !!place.get(), "aria-describedby": id, onchange };
  const toggle = el("label", el("input", attributes), el("b", label(place.name)));
  return el(".switch", { "data-option": place.key }, toggle, help(schema, id), draw());
}

function field(given, place, title = label(place.name)) {
  const kinds = given.anyOf?.filter((each) => each.type !== "null") ?? [];
  const schema = { ...(kinds.length === 1 && kinds[0]), ...given };
  if (schema.type === "array")
    schema.description = `${schema.description ?? ""} Put commas between items.`;
  if (schema.type === "object") return group(schema, place, title);
  const id = `option-${++ids}`;
  const control = input(schema, place, kinds);
  control.id = id;
  if (schema.description) control.setAttribute("aria-describedby", `${id}-help`);
  const name = el("label", { for: id }, title);
  return el(".field", { "data-option": place.key }, name, control, help(schema, `${id}-help`));
}

function input(schema, place, kinds) {
  const value = place.get() ?? schema.default ?? undefined;
  const choices = schema.type === "boolean" ? [true, false] : schema.enum;
  if (choices) {
    const all = value === undefined || schema.default === null ? [undefined, ...choices] : choices;
    const word = (x) => (typeof x === "boolean" ? (x ? "yes" : "no") : spaced(x ?? "not set"));
    const onchange = ({ target }) => place.set(all[target.selectedIndex]);
    return select(
      all.map((x) => [x ?? "", word(x)]),
      value ?? "",
      { onchange },
    );
  }
  const words = kinds.length > 1 ? kinds.flatMap((each) => each.enum ?? []) : [];
  return el("input", {
    value: written(value),
    placeholder: written(schema.default),
    inputmode: schema.type === "integer" && schema.minimum >= 0 && "numeric",
    title: words.length > 0 && `A number, or ${words.join(", ")}`,
    autocomplete: "off",
    autocapitalize: "off",
    oninput: ({ target }) => place.set(read(schema, target.value)),
  });
}

const isPlain = (value) => typeof value !== "object";

function written(value) {
  if (Array.isArray(value) && value.every(isPlain)) return value.join(", ");
  return isPlain(value ?? "") ? (value ?? "") : JSON.stringify(value);
}

function read(schema, text) {
  if (schema.type === "string") return text.trim() || undefined;
  if (/^\s*[[{]|^(true|false)$/.test(text)) {
    try {
      return JSON.parse(text);
    } catch {
      return text;
    }
  }
  if (schema.type !== "array")
    return schema.type === "number" && text.trim() && !text.includes(",") && isFinite(text)
      ? Number(text)
      : typedNumber(text);
  const item = (each, at) => read(schema.prefixItems?.[at] ?? schema.items ?? {}, each);
  return text
    .split(",")
    .filter((each) => each.trim())
    .map(item);
}

function group(schema, place, title) {
  const names = schema.propertyNames?.enum ?? Object.keys(schema.properties ?? {});
  if (schema.propertyNames?.title === "Rank")
    names.sort((a, b) => RANKS.indexOf(a) - RANKS.indexOf(b));
  const of = (name) => schema.properties?.[name] ?? schema.additionalProperties ?? {};
  const fields = names.map((name) => field(of(name), child(place, name)));
  const attributes = { "data-option": place.key };
  if (schema.additionalProperties === false || schema.required) {
    return el("fieldset", attributes, el("legend", title), help(schema), el(".fields", fields));
  }
  const content = names.length ? el(".fields.short", fields) : entries(of(""), place);
  return el("details.inner", attributes, el("summary", title), help(schema), content);
}

/** A table whose keys the user makes up, such as the custom melds. */
function entries(schema, place) {
  const list = el("div");
  const name = el("input", { "aria-label": "Name of the new entry", autocapitalize: "off" });
  const change = (key, value) => {
    child(place, key).set(value);
    draw();
  };
  const entry = (key) => [
    field(schema, child(place, key)),
    button(`Remove ${spaced(key)}`, () => change(key, undefined), "quiet"),
  ];
  const draw = () => fill(list, Object.keys(place.get() ?? {}).map(entry));
  const add = () => {
    const key = name.value.trim().replace(/\s+/g, "_").toLowerCase();
    if (!key || place.get()?.[key] !== undefined) return name.focus();
    change(key, schema.type === "object" ? {} : "");
    name.value = "";
  };
  name.placeholder = "A name";
  return [draw(), el(".buttons", name, button("Add", add))];
}
