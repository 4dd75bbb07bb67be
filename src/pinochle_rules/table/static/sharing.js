// Rules that travel as a link. They follow the #, so no host is sent them.

import { dialog, el, fill } from "./dom.js";
import { newDraft } from "./drafts.js";
import { call } from "./line.js";
import { copyable, fetchOffer, localWarning, qrCode } from "./links.js";
import { keep } from "./memory.js";
import { reach } from "./reach.js";

const START = "#rules=";

export async function shareRules({ toml, text = toml }) {
  const content = el(".share");
  dialog("Share these rules", content, "small");
  try {
    const [{ packed }, { address }] = await Promise.all([call("share", { text }), fetchOffer()]);
    const link = new URL(reach.home, address + location.pathname).href.replace(/#$/, "");
    fill(
      content,
      el("p.aside", "The link has the rules in it, comments too, and no game or name."),
      el(".link", copyable(link + START + packed, "these rules")),
      qrCode(link + START + packed),
      localWarning(address),
    );
  } catch (error) {
    fill(content, el("p.problem", { role: "alert" }, error.message));
  }
}

/** Choose the rules in the address: a new draft, or else the site's `home`. It gives a notice. */
export async function openShared(home) {
  const { hash } = location;
  if (!hash.startsWith(START)) return "";
  try {
    // A chat program may leave its own full stop or bracket at the end.
    const { text } = await call("share", { packed: hash.slice(START.length).match(/^[\w-]*/)[0] });
    if (location.hash !== hash) return "";
    if (text === home?.text) keep("chosen", "home");
    else newDraft(text, "Shared rules");
    // Or a reload would choose them again, over what has been chosen since.
    history.replaceState(null, "", location.pathname + location.search);
    const words = "The rules from your link are chosen below. Any that you had are still there.";
    return el("p.panel", words);
  } catch (error) {
    return el("p.problem", error.message);
  }
}
