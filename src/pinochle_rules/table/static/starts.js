// The rules to start from: one's own, the variants, the presets, and those of real tables.

import { $, button, confirmFirst, el, fill, redraw } from "./dom.js";
import { ownRules, removeRules } from "./drafts.js";
import { label, titleOf } from "./words.js";

function listed({ name, kind, summary }) {
  // A variant has no title, but its summary starts with one.
  const [first, ...rest] = kind === "variant" ? summary.split(". ") : [summary];
  const title = first.replace(/\.$/, "") || label(name);
  const text = `extends = ${JSON.stringify(name)}\n`;
  return { id: `start ${name}`, kind, title, summary: rest.join(". "), text };
}

export class Starts {
  #own = el(".own");

  constructor(node, offer, drafts) {
    this.node = node;
    this.drafts = drafts;
    const real = offer.real_tables.map((each) => ({
      ...each,
      id: `real ${each.title}`,
      start: each.text,
    }));
    const home = offer.home && {
      id: "home",
      kind: "home",
      title: titleOf(offer.home.title),
      summary: "The rules of this site.",
      text: offer.home.text,
      start: offer.home.text,
    };
    this.all = [home, ...offer.starts.map(listed), ...real].filter(Boolean);
    const tiles = (kind) => this.all.filter((x) => x.kind === kind).map((x) => this.#tile(x));
    const fold = (title, some) =>
      el("details.fold", el("summary", title, " ", el("small", some.length)), el(".tiles", some));
    fill(
      node,
      this.#own,
      el(".tiles", tiles(home ? "home" : "variant")),
      fold("More games", [...(home ? tiles("variant") : []), ...tiles("preset")]),
      fold("Real tables' rules", tiles(undefined)),
    );
  }

  find(id) {
    return [...ownRules(), ...this.all].find((each) => each.id === id) ?? this.all[0];
  }

  show(chosen) {
    const own = ownRules();
    const shows = own.map(({ id, title, summary, isDraft }) => [id, title, summary, isDraft]);
    redraw(
      this.#own,
      shows,
      () =>
        own.length > 0 && [
          el("h3", "Your rules"),
          el(
            ".tiles",
            own.map((set) => el(".mine", this.#tile(set), this.#remover(set))),
          ),
          el("h3", "Start from"),
        ],
    );
    const radio = $(`[data-key="${CSS.escape(chosen.id)}"]`, this.node);
    if (!radio || radio.checked) return;
    radio.checked = true;
    const fold = radio.closest("details");
    if (fold) fold.open = true;
  }

  #tile({ id, title, summary, isDraft }) {
    const onchange = () => this.drafts.choose(this.find(id));
    return el(
      "label.tile",
      el("input", { type: "radio", name: "start", "data-key": id, onchange }),
      el("b", el("bdi", title), isDraft && el("small", " not saved by name")),
      summary && el("span", summary),
    );
  }

  #remover({ id, title }) {
    const remove = () => {
      removeRules(id);
      const isChosen = id === this.drafts.set.id;
      this.drafts.choose(isChosen ? this.all[0] : this.drafts.set);
      $("input:checked", this.node).focus();
    };
    const words = el("p", "Tables that were started with them play on.");
    const ask = () => confirmFirst(`Remove “${title}”?`, words, "Remove", remove);
    return button("×", ask, "quiet", { "aria-label": `Remove ${title}` });
  }
}
