// A table's page. What it becomes depends on the link: a seat, an onlooker's, or the host's.

import { $, button, confirmFirst, dialog, download, el, fill, showProblem } from "./dom.js";
import { tellParent } from "./embedded.js";
import { GamePage } from "./game.js";
import { HostPage, deleteButton } from "./host.js";
import { KeeperPage } from "./keeper.js";
import { Line, withLink } from "./line.js";
import { look } from "./look.js";
import { forget, known, remember, rememberSeat } from "./memory.js";
import { reach } from "./reach.js";
import { showRules } from "./rules.js";
import { whyUnread } from "./storage.js";
import { unsavedButton } from "./unsaved.js";
import { markIfLate } from "./waiting.js";
import { fileName, titleOf } from "./words.js";

const GIVES_AWAY =
  "The file opens on any device, under “Open a file”. " +
  "Whoever reads it can see every hand, and work out the deals to come.";

const ELSEWHERE =
  "A table stays in the browser in which it was started. " +
  "To move one, download it there, and open the file here.";

function tellOf(error) {
  const node = dialog("That did not work", el("p", error.message), "small");
  node.toggleAttribute("data-offline", error.code === "offline");
}

/** `left` is a signal that is aborted when another screen takes its place. */
export function openTable(left) {
  const secret = location.hash.slice(1).replace(/[^\w-].*/, "");
  const late = $("#late");
  let page, kind, rules, moved, latest;

  const save = (what, game, asked) => {
    const name = fileName(look.title ?? "", game > 1 ? `${what}-${game}` : what);
    asked.then(({ toml }) => download(name, toml), tellOf);
  };
  const hostSecret = () => (latest.role === "host" ? secret : known(latest.table)?.host);
  const askAsHost = (type) => withLink(hostSecret(), (host) => host.ask(type));
  const saveAsHost = () => save("record", latest.game, askAsHost("record"));
  const unsaved = unsavedButton(() => (kind === "sheet" ? page.download() : saveAsHost()), left);

  /** What each kind of page may use. */
  const table = {
    main: $("#main"),
    secret,
    ask: (type, fields) => line.ask(type, fields),
    tellOf,
    /** For a change that has no form: say if its reply is late, and tell of an error. */
    awaited: (reply) =>
      markIfLate(reply, (isLate) => fill(late, isLate && `Waiting for ${reach.name}…`)).catch(
        tellOf,
      ),
    rules: async () => (rules ??= await line.ask("rules")),
    moved: () => moved(),
    ended: (game) => tellParent(latest, game),
    handOver: (seat) =>
      withLink(hostSecret(), (_, { links }) => links.seats[seat]).then(
        (theirs) => location.replace(reach.linkTo(theirs)),
        tellOf,
      ),
    download: (what, game) => save(what, game, line.ask("record", { game })),
    takeAway: () => confirmFirst("Download the game?", el("p", GIVES_AWAY), "Download", saveAsHost),
    delete() {
      const asked = latest.role === "host" ? line.ask("delete") : askAsHost("delete");
      table.awaited(asked.then(leave));
    },
    tools(...more) {
      const read = () => table.rules().then(showRules, tellOf);
      fill($("#tools"), unsaved(), button("Rules", read), more);
    },
  };

  function leave() {
    forget(secret);
    location.assign(reach.home);
  }

  function shut(heading, words, ...buttons) {
    page?.stop?.();
    page = kind = undefined;
    document.querySelectorAll("dialog").forEach((each) => each.close());
    fill($("#tools"));
    table.main.className = "page";
    const home = el("a.button.main", { href: reach.home }, "Start a table");
    const content = [
      el("h2", heading),
      el("p", { role: "alert" }, words),
      el(".buttons", home, buttons),
    ];
    fill(table.main, el("section.panel", content));
  }

  function show(state) {
    const isRenamed = latest && `${latest.names}` !== `${state.names}`;
    latest = state;
    if (isRenamed && state.names && state.role === "seat")
      rememberSeat(state.table, secret, state.names[state.seat], 0);
    if (state.kind === "closed") {
      const forHost = [button("Download", saveAsHost), deleteButton(table)];
      return shut("This table is shut", state.notice, !!hostSecret() && forHost);
    }
    if (kind !== state.kind) {
      kind = state.kind;
      const { title } = Object.assign(look, state.look);
      const Page = kind === "sheet" ? KeeperPage : state.role === "host" ? HostPage : GamePage;
      const { names, role, seat } = state;
      const sit = (moves) => rememberSeat(state.table, secret, latest.names[seat], moves);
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
    ended({ message, values }) {
      fill($("#line"));
      const forgetIt = button("Forget this table", leave);
      if (values?.deleted)
        shut("This table is deleted", reach.isRemote ? message : "It is gone for good.", forgetIt);
      // The server may only have been started on another database, so the link is kept.
      else if (reach.isRemote) shut("There is no table here", message, forgetIt);
      else if (whyUnread())
        shut("This table cannot be read now", `${whyUnread()}. Load the page again.`);
      else shut("There is no table here", ELSEWHERE);
    },
  });
  $(".home").href = reach.home;
  left.addEventListener("abort", () => {
    line.close();
    page?.stop?.();
  });
}
