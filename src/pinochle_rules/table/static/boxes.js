// The score keeper's inputs: labelled boxes for numbers, and sets of them that share a total.

import { el, typedNumber } from "./dom.js";
import { sum } from "./words.js";

let ids = 0;

export function labelled(words, control) {
  control.id = `entry-${++ids}`;
  return el(".field", el("label", { for: control.id }, words), control);
}

/** An error that a form shows, with the focus on the control that it is about. */
export const mistake = (control, message) => Object.assign(new Error(message), { control });

/** `typed()` is null for anything but a whole number. `read()` is null only for an empty box. */
export function numberBox(words, value) {
  const attributes = { "aria-label": words, value, inputmode: "numeric", autocomplete: "off" };
  const box = el("input", attributes);
  box.typed = () => {
    const parts = box.value.split("+").map(typedNumber);
    const isWhole = parts.every((each) => Number.isInteger(each) && each >= 0);
    return isWhole && sum(parts) <= 1e9 ? sum(parts) : null;
  };
  box.set = (figure) => {
    if (box.typed() !== figure) box.value = figure ?? "";
  };
  box.read = () => {
    if (box.value.trim() && box.typed() === null)
      throw mistake(box, `${words} needs a whole number, in digits.`);
    return box.typed();
  };
  return box;
}

/** Radio buttons. `options` are a value and a label each, and `onchange` is given the value. */
export function chips(legend, options, chosen, onchange, kind = "") {
  const name = `entry-${++ids}`;
  const radios = options.map(([value]) =>
    el("input", {
      type: "radio",
      name,
      checked: value === chosen,
      onchange: () => onchange(value),
    }),
  );
  const all = options.map(([, words], place) => el("label.chip", radios[place], words));
  const node = el("fieldset.plain", el("legend", legend), el(`.chips.${kind}`, all));
  node.choose = (value) => radios.forEach((x, place) => (x.checked = options[place][0] === value));
  return node;
}

/** Boxes that add up to a total. Once all the others are known, the one left empty has the rest. */
export class Shares {
  #touched = new Set();

  /** `boxes()` gives those that apply now. `total()` is null if they need not add up. */
  constructor(what, boxes, total) {
    Object.assign(this, { what, boxes, total });
  }

  /** Of two figures that were there before, the one that is not corrected follows the other. */
  typedIn(box) {
    const boxes = this.boxes();
    if (!boxes.includes(box)) return;
    this.#touched.add(box);
    const other = boxes.length === 2 && boxes.find((each) => each !== box);
    if (other && !this.#touched.has(other) && box.value.trim() && this.total() !== null)
      other.value = "";
  }

  get isEmpty() {
    return this.#blank().length === this.boxes().length;
  }

  /** Offer the rest, and say how the figures stand. */
  show() {
    for (const box of this.boxes()) box.placeholder = this.#rest(box) ?? "";
    const [total, left] = [this.total(), this.#left()];
    if (total === null) return "Give what each side has taken so far.";
    if (left < 0 || (left > 0 && !this.#blank().length))
      return `These add up to ${total - left}, and a deal has ${total} ${this.what}. Empty a box, and it gets the rest.`;
    return `A deal has ${total} ${this.what}. The last box left empty gets the rest.`;
  }

  /** The figure for a box, which is 0 if it does not apply. */
  read(box) {
    if (!this.boxes().includes(box)) return 0;
    const figure = box.read() ?? this.#rest(box);
    if (figure !== undefined) return figure;
    if (this.total() === null) throw mistake(box, `Fill in “${box.ariaLabel}”, with 0 for none.`);
    // The rules say what is wrong with no figures at all, or with too many.
    if (this.isEmpty || this.#left() < 0) return 0;
    throw mistake(box, `Fill in “${box.ariaLabel}”. Only one box can be left for the rest.`);
  }

  #blank() {
    return this.boxes().filter((box) => !box.value.trim());
  }

  #left() {
    return this.total() - sum(this.boxes().map((box) => box.typed() ?? 0));
  }

  #rest(box) {
    const [blank, left] = [this.#blank(), this.#left()];
    const isKnown = this.total() !== null && (left === 0 || (blank.length === 1 && left > 0));
    return isKnown && blank.includes(box) ? left : undefined;
  }
}
