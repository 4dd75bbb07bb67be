// A list under a box, of what may be typed next. It works by touch and by the arrow keys.

import { el, fill } from "./dom.js";
import { newId } from "./fields.js";
import { counted } from "./words.js";

/**
 * `find(before, after)` is given the text on each side of the caret. It gives `items`, and the
 * `start` and `end` of the text that one replaces. An item has a `title`, what it `means`, and the
 * `text` to put in.
 */
export function withSuggestions(box, find) {
  const list = el("ul.suggestions", { id: newId(), role: "listbox", "aria-label": "On offer" });
  const told = el("span.unseen", { role: "status" });
  let [found, active] = [{ items: [] }, -1];
  const toChoose = (item, place) =>
    el(
      "li",
      { id: `${list.id}-${place}`, role: "option", onclick: () => take(item) },
      el("b", item.title),
      " ",
      el("small", `${item.means ?? ""}`),
    );

  function show(now) {
    found = now;
    fill(list, found.items.map(toChoose));
    list.hidden = !found.items.length;
    list.scrollTop = 0;
    fill(told, !list.hidden && `${counted(found.items.length, "word")} on offer. Use the arrows.`);
    moveTo(-1);
  }

  const close = () => show({ items: [] });

  function open() {
    const caret = box.selectionEnd;
    show(find(box.value.slice(0, caret), box.value.slice(caret)));
    list.scrollIntoView({ block: "nearest" });
  }

  function moveTo(place) {
    active = place;
    [...list.children].forEach((item, at) => (item.ariaSelected = `${at === place}`));
    if (place < 0) return box.removeAttribute("aria-activedescendant");
    box.setAttribute("aria-activedescendant", list.children[place].id);
    list.children[place].scrollIntoView({ block: "nearest" });
  }

  function take({ text }) {
    box.focus();
    box.setRangeText(text, found.start, found.end, "end");
    box.dispatchEvent(new Event("input", { bubbles: true }));
    // After an opening bracket or a sign, more has to follow.
    if (!/(\('?| )$/.test(text)) close();
  }

  function onKey(event) {
    const count = found.items.length;
    if (event.key === "ArrowDown" && !count) open();
    else if (event.key === "ArrowDown") moveTo((active + 1) % count);
    else if (event.key === "ArrowUp" && count) moveTo((Math.max(active, 0) + count - 1) % count);
    else if (event.key === "Enter" && active >= 0) take(found.items[active]);
    else if (event.key === "Enter" || event.key === "Escape") close();
    else return /^(ArrowLeft|ArrowRight|Home|End)$/.test(event.key) && close();
    event.preventDefault();
  }

  box.setAttribute("aria-autocomplete", "list");
  box.setAttribute("aria-controls", list.id);
  box.addEventListener("keydown", onKey);
  box.addEventListener("input", open);
  box.addEventListener("click", open);
  box.addEventListener("blur", close);
  // The box keeps the focus, and a phone its keyboard.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.tabIndex = -1;
  close();
  return el(".suggesting", box, list, told);
}
