// Links to hand out: each in a box to copy from, and as a QR code.

import { button, dialog, el, fill, select } from "./dom.js";
import { call } from "./line.js";
import { keep, recall } from "./memory.js";
import { reach } from "./reach.js";
import { svg } from "./signs.js";

const isLoopback = /^(localhost|127\..*|\[::1\])$/.test(location.hostname);
// A scanner needs this many light squares around a code.
const MARGIN = 4;

/** The offer, and the `address` by which friends reach this host. */
export async function fetchOffer() {
  const offer = await call("offer").catch(() => ({ bots: {} }));
  const chosen = offer.other_urls?.find((each) => each === recall("address")) ?? offer.url;
  return { ...offer, address: (isLoopback && chosen) || location.origin };
}

/** A computer may be on several networks, and only its owner knows which one the friends are on. */
export function addressChoice({ address, url, other_urls: others = [] }) {
  const onchange = ({ target }) => {
    keep("address", target.value);
    location.reload();
  };
  const options = [url, ...others].map((each) => [each, each]);
  const words = "If a link does not open, try another address of this computer: ";
  return (
    isLoopback &&
    others.length > 0 &&
    el("p.aside", el("label", words, select(options, address, { onchange })))
  );
}

export function localWarning(address) {
  const advice = reach.isRemote
    ? ["start the server with ", el("code", "--host 0.0.0.0")]
    : "put the site on a web host";
  const isLocal = isLoopback && address === location.origin;
  const words = "A link to this address works only on this computer. For friends elsewhere, ";
  return isLocal && el("p.aside", words, advice, ".");
}

export const needsServer = (what) => [
  `${what}, someone must run the server, `,
  el("code", "pinochle serve"),
  ".",
];

/** It is filled once the host has made the code. */
export function qrCode(link) {
  const node = el(".qr");
  const draw = ({ rows }) => {
    if (!rows) return fill(node, el("p.aside", "This link is too long for a QR code."));
    const size = rows.length + 2 * MARGIN;
    const dark = (row, y) =>
      [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`);
    const viewBox = `${-MARGIN} ${-MARGIN} ${size} ${size}`;
    const path = svg("path", { d: rows.flatMap(dark).join("") });
    return fill(node, svg("svg", { viewBox, role: "img", "aria-label": "QR code" }, path));
  };
  call("qr", { link }).then(draw, (error) => fill(node, el("p.problem", error.message)));
  return node;
}

/** A box with the link, and a button that copies it. */
export function copyable(link, whose) {
  const field = el("input", {
    readonly: true,
    value: link,
    "aria-label": `Link for ${whose}`,
    "data-key": `link ${whose}`,
    onfocus: () => field.select(),
  });
  const copy = ({ target }) => {
    field.select();
    // Over plain HTTP there is no navigator.clipboard.
    const isCopied = document.execCommand("copy");
    target.focus();
    fill(target, isCopied ? "Copied" : "Copy");
    setTimeout(() => fill(target, "Copy"), 2000);
  };
  const more = { "aria-label": `Copy the link for ${whose}`, "data-key": `copy ${whose}` };
  return [field, button("Copy", copy, "", more)];
}

/** The code shows only when it is asked for, as whoever sees it has the link. */
export function linkRow(link, whose, ...buttons) {
  const show = () => dialog(`For ${whose}`, qrCode(link), "small");
  const more = { "aria-label": `QR code for ${whose}`, "data-key": `code ${whose}` };
  return el(".link", copyable(link, whose), button("QR code", show, "", more), buttons);
}
