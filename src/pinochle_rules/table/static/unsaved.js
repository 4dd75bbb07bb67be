// On a published site, says that a table is not being kept, and offers its file.

import { button, dialog, el } from "./dom.js";
import { reach } from "./reach.js";
import { storageTrouble, watchStorage } from "./storage.js";

const ADVICE =
  "so this table is lost when the page closes. You can play on. " +
  "Download it before you leave, and go on from that with “Open a file”.";

function askFirst(event) {
  if (storageTrouble()) event.preventDefault();
}

/** It gives a function, which makes the button for a table's bar once that table can be shown. */
export function unsavedButton(download, left) {
  const explain = () => {
    const save = () => {
      node.close();
      download();
    };
    const content = [
      el("p", { role: "alert" }, `${storageTrouble()}, ${ADVICE}`),
      el(".buttons", button("Download", save, "main")),
    ];
    const node = dialog("This table is not saved", content, "small");
  };
  const node = button("Not saved", explain, "unsaved", { hidden: true });
  const draw = () => {
    if (node.hidden && storageTrouble()) explain();
    node.hidden = !storageTrouble();
  };
  return () => {
    if (reach.isRemote) return null;
    watchStorage(draw, left);
    // It outlasts this screen, as the table does.
    addEventListener("beforeunload", askFirst);
    return node;
  };
}
