// Rules that travel as a link. They follow the #, so no host is sent them.

import { ofRules } from "./complaints.js";
import { dialog, el, fill } from "./dom.js";
import { newDraft } from "./drafts.js";
import { call } from "./line.js";
import { copyable, fetchOffer, localWarning, qrCode } from "./links.js";
import { keep } from "./memory.js";
import { reach } from "./reach.js";

const START = "#rules=";
const IN_IT = "The link has the rules in it, comments too, and no game or player's name.";
const OF_THE_SITE = "These are this site's own rules, so its address opens on them.";

export async function shareRules({ toml, text = toml }) {
  const content = el(".share");
  dialog("Share these rules", content, "small");
  try {
    const [{ packed }, { address, home }] = await Promise.all([
      call("share", { text }),
      fetchOffer(),
    ]);
    const page = new URL(reach.home, address + location.pathname).href.replace(/#$/, "");
    // The plain address follows the site's rules if they change.
    const [link, words] =
      text === home?.text ? [page, OF_THE_SITE] : [page + START + packed, IN_IT];
    fill(
      content,
      el("p.aside", words),
      el(".link", copyable(link, "these rules")),
      qrCode(link),
      localWarning(address),
    );
  } catch (error) {
    fill(content, el("p.problem", { role: "alert" }, error.message));
  }
}

/** Choose the rules in the address: a new draft, or else the site's `home`. It gives a notice. */
export async function openShared({ home, schema }) {
  const { hash } = location;
  if (!hash.startsWith(START)) return "";
  try {
    // A chat program may leave its own full stop or bracket at the end.
    const { text } = await call("share", { packed: hash.slice(START.length).match(/^[\w-]*/)[0] });
    await call("rules", { rules: text });
    if (location.hash !== hash) return "";
    if (text === home?.text) keep("chosen", "home");
    else newDraft(text, "Shared rules");
    // Or a reload would choose them again, over what has been chosen since.
    history.replaceState(null, "", location.pathname + location.search);
    const words = "The rules from your link are chosen below. Any that you had are still there.";
    return el("p.panel", words);
  } catch (error) {
    return el("p.problem", "The rules in your link cannot be used. ", ofRules(error, schema).words);
  }
}
