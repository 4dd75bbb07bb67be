// Builds the page from nodes. Text is never parsed as markup, so a name stays a name.

export const $ = (selector, root = document) => root.querySelector(selector);

/** `el("button.main", { onclick }, "Deal")`. The attributes may be left out. */
export function el(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = document.createElement(tag || "div");
  node.classList.add(...classes.filter(Boolean));
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value == null) continue;
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, children);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((each) => each != null && each !== false));
  return node;
}

export const button = (label, onclick, kind = "", more = {}) =>
  el(`button.${kind}`, { type: "button", onclick, ...more }, label);

/** `options` are pairs of a value and a label. */
export function select(options, chosen, attributes) {
  const option = ([value, label]) => el("option", { value, selected: value === chosen }, label);
  return el("select", attributes, options.map(option));
}

const drawn = new WeakMap();

/** Fill a node again only if what it shows has changed, and keep the focus where it was. */
export function redraw(node, shows, build) {
  const signature = JSON.stringify(shows);
  if (drawn.get(node) === signature) return false;
  drawn.set(node, signature);
  const key = node.contains(document.activeElement) && document.activeElement.dataset.key;
  fill(node, build());
  if (key) $(`[data-key="${CSS.escape(key)}"]`, node)?.focus({ preventScroll: true });
  return true;
}

/** Open a dialog, which is thrown away once it is closed. */
export function dialog(title, content, kind = "") {
  const close = button("Close", () => node.close(), "quiet");
  const { key } = document.activeElement.dataset;
  const onclose = () => {
    node.remove();
    // What opened it may have been drawn again meanwhile.
    if (key && document.activeElement === document.body)
      $(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
  };
  const node = el(
    `dialog.${kind}`,
    { "aria-label": title, onclose },
    el("header", el("h2", title), close),
    content,
  );
  document.body.append(node);
  node.showModal();
  return node;
}

/** Ask before something that cannot be taken back. */
export function confirmFirst(question, words, yes, then) {
  const agree = (event) => {
    if (event.detail > 1) return; // The second half of the double click that asked.
    node.close();
    then();
  };
  const no = button("No", () => node.close());
  const node = dialog(question, [words, el(".buttons", button(yes, agree, "main"), no)], "small");
}

/** Show an error, or with none clear it. One about the line goes when the line is back. */
export function showProblem(node, error, words = error?.message) {
  node.toggleAttribute("data-offline", error?.code === "offline");
  return fill(node, words);
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** What is typed for a number. Anything else goes on as it is, for the server to refuse. */
export function typedNumber(text) {
  const typed = text.trim().replace("−", "-");
  if (!typed) return undefined;
  return /^[+-]?\d{1,15}(\.\d{1,2})?$/.test(typed) ? Number(typed) : typed;
}
