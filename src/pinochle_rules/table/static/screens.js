// Shows the screen that the address asks for: the first page, or a table.
//
// They are one document, so that on a published site Python starts only once.

import { $ } from "./dom.js";
import { look } from "./look.js";
import { reach } from "./reach.js";
import { openFirstPage } from "./start.js";
import { openTable } from "./table.js";

const [title, plainLook] = [document.title, { ...look }];
let shown;

function show() {
  shown?.abort();
  shown = new AbortController();
  const [name, open] = reach.isAtTable() ? ["table", openTable] : ["first", openFirstPage];
  document.querySelectorAll("dialog").forEach((each) => each.close());
  document.title = title;
  for (const key of Object.keys(look)) look[key] = plainLook[key];
  document.body.dataset.screen = name;
  $("#screen").replaceChildren($(`#${name}-page`).content.cloneNode(true));
  open(shown.signal);
}

show();
addEventListener("hashchange", () => {
  show();
  scrollTo(0, 0);
});
