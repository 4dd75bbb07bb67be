// A table's page. What it becomes depends on the link: a seat, an onlooker's, or the host's.

import { $, button, dialog, download, el, fill } from "./dom.js";
import { GamePage } from "./game.js";
import { HostPage, deleteButton } from "./host.js";
import { KeeperPage } from "./keeper.js";
import { Line } from "./line.js";
import { forget, remember } from "./memory.js";
import { showRules } from "./rules.js";
import { fileName, titleOf } from "./words.js";

const secret = location.hash.slice(1).replace(/[^\w-].*/, "");
let page, kind, title, rules;

const tellOf = (error) => dialog("That did not work", el("p", error.message), "small");

/** What each kind of page may use. */
const table = {
  main: $("#main"),
  ask: (type, fields) => line.ask(type, fields),
  tellOf,
  rules: async () => (rules ??= await line.ask("rules")),
  download: (what) =>
    line.ask("record").then(({ toml }) => download(fileName(title, what), toml), tellOf),
  delete() {
    line.ask("delete").then(leave, tellOf);
  },
  tools(...more) {
    const read = () => table.rules().then(showRules, tellOf);
    fill($("#tools"), button("Rules", read), more);
  },
};

function leave() {
  forget(secret);
  location.assign("/");
}

function shut(heading, words, ...buttons) {
  page?.stop?.();
  page = kind = undefined;
  document.querySelectorAll("dialog").forEach((each) => each.close());
  fill($("#tools"));
  table.main.className = "page";
  const home = el("a.button.main", { href: "/" }, "Start a table");
  const content = [
    el("h2", heading),
    el("p", { role: "alert" }, words),
    el(".buttons", home, buttons),
  ];
  fill(table.main, el("section.panel", content));
}

function show(state) {
  if (state.kind === "closed") {
    return shut("This table is shut", state.notice, state.role === "host" && deleteButton(table));
  }
  if (kind !== state.kind) {
    ({ kind, title } = state);
    const Page = kind === "sheet" ? KeeperPage : state.role === "host" ? HostPage : GamePage;
    const names = state.names ?? state.view.names;
    remember({ table: state.table, [state.role]: secret, title, names, kind });
    document.title = `${titleOf(title)} · Pinochle`;
    fill($("#title"), titleOf(title));
    page = new Page(table, state);
  }
  page.show(state);
}

const line = new Line(secret, {
  state: show,
  trouble: (words) => fill($("#line"), words || null),
  ended(error) {
    fill($("#line"));
    // The server may only have been started on another database, so the link is kept.
    shut("There is no table here", error.message, button("Forget this table", leave));
  },
});
addEventListener("hashchange", () => location.reload());
