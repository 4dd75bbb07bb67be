// A table's page. What it becomes depends on the link: a seat, an onlooker's, or the host's.

import { $, button, dialog, download, el, fill, showProblem } from "./dom.js";
import { GamePage } from "./game.js";
import { HostPage, deleteButton } from "./host.js";
import { KeeperPage } from "./keeper.js";
import { Line } from "./line.js";
import { look } from "./look.js";
import { forget, remember, rememberSeat } from "./memory.js";
import { showRules } from "./rules.js";
import { fileName, titleOf } from "./words.js";

const secret = location.hash.slice(1).replace(/[^\w-].*/, "");
let page, kind, rules, moved;

function tellOf(error) {
  const node = dialog("That did not work", el("p", error.message), "small");
  node.toggleAttribute("data-offline", error.code === "offline");
}

/** What each kind of page may use. */
const table = {
  main: $("#main"),
  ask: (type, fields) => line.ask(type, fields),
  tellOf,
  rules: async () => (rules ??= await line.ask("rules")),
  moved: () => moved(),
  download(what, game) {
    const name = fileName(look.title, game > 1 ? `${what}-${game}` : what);
    line.ask("record", { game }).then(({ toml }) => download(name, toml), tellOf);
  },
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
    kind = state.kind;
    const { title } = Object.assign(look, state.look);
    const Page = kind === "sheet" ? KeeperPage : state.role === "host" ? HostPage : GamePage;
    const { names, role, seat } = state;
    const sit = (moves) => rememberSeat(state.table, secret, names[seat], moves);
    remember({
      table: state.table,
      title,
      names,
      kind,
      ...(role !== "seat" && { [role]: secret }),
    });
    if (role === "seat") sit(0);
    moved = () => sit(1);
    document.title = `${titleOf(title)} · Pinochle`;
    fill($("#title"), titleOf(title));
    page = new Page(table, state);
  }
  page.show(state);
}

const line = new Line(secret, {
  state: show,
  trouble(words) {
    fill($("#line"), words || null);
    for (const node of words ? [] : document.querySelectorAll("[data-offline]"))
      if (node.close) node.close();
      else showProblem(node);
  },
  ended(error) {
    fill($("#line"));
    // The server may only have been started on another database, so the link is kept.
    const heading = error.values?.deleted ? "This table is deleted" : "There is no table here";
    shut(heading, error.message, button("Forget this table", leave));
  },
});
addEventListener("hashchange", () => location.reload());
