// The first page: choose the rules and the players, and start a table.

import { face } from "./cards.js";
import { ofRules } from "./complaints.js";
import { $, button, dialog, el, fill, showProblem } from "./dom.js";
import { Drafts, newDraft, ownRules } from "./drafts.js";
import { call } from "./line.js";
import { look } from "./look.js";
import { keep, recall } from "./memory.js";
import { goToNewTable, openFile } from "./opening.js";
import { OptionsForm } from "./options.js";
import { OwnRules } from "./own_rules.js";
import { Players } from "./players.js";
import { reach } from "./reach.js";
import { downloadRules, showRules } from "./rules.js";
import { openShared, shareRules } from "./sharing.js";
import { Starts } from "./starts.js";
import { storageWarning, watchStorage } from "./storage.js";
import { Trial } from "./trial.js";
import { series, spaced, titleOf } from "./words.js";
import { drawYourTables } from "./yours.js";

const A_WHOLE_FILE = /^\s*(variant|extends)\s*=/im;
let hasOpened = false;
let drafts, form, text, offer, options, own, players, sides, starts, trial;

const isGame = () => form.elements.kind.value === "game";

const heard = {
  chosen(set) {
    starts.show(set);
    options.isInUse = false;
    text.value = typeof set.text === "string" ? set.text : "";
    disableForms(true); // They still show other rules.
    own.forget();
    fill($("#chosen"), el("b", set.title));
  },
  listed: list,
  shown(reply) {
    list(drafts.set);
    if (text.value !== reply.text) text.value = reply.text;
    disableForms(false);
    Object.assign(look, reply.look);
    own.show(reply);
    options.show(reply);
    complain(reply.problem, reply.warnings);
    if (reply.rules) {
      $("#chosen").prepend(...summary(reply.rules));
      if (JSON.stringify(sides) !== JSON.stringify(reply.sides))
        players.draw((sides = reply.sides), isGame());
    }
    trial.show(reply);
  },
  failed(error) {
    // A form cannot show, or change, a text that cannot be read.
    if (error.code !== "offline" && error.code !== "too_fast") disableForms(true);
    complain(error);
    trial.show({ ...trial.reply, problem: error });
  },
};

function disableForms(isDisabled) {
  $("#options").disabled = $("#own-cards").disabled = isDisabled;
}

function summary({ plugins = {} }) {
  const house = Object.keys(plugins).map(spaced);
  const sentences = Object.values(look.own_rules).map((says) => el("li", says));
  const words = [
    house.length > 0 && `House rules: ${series(house)}.`,
    sentences.length > 0 && "Rules of your own:",
  ];
  const told = words.filter(Boolean).join(" ") || "No house rules.";
  return [el("p", el("b", titleOf(look.title)), `. ${told}`), el("ul", sentences)];
}

/** The list grows above the form, and not every browser keeps the form under the finger. */
function list(set) {
  const top = () => $("#starts").getBoundingClientRect().bottom;
  const before = top();
  starts.show(set);
  if (before < innerHeight) scrollBy(0, top() - before);
}

/** Say what is wrong beside its field, under the text, and in the summary with a way to it. */
function complain(error, warnings = []) {
  const [problem, ...doubts] = [error, ...warnings].map((x) => x && ofRules(x, offer.schema));
  const told = (kind, { key, words }, code) =>
    el(`p.${kind}`, words, " ", code !== "offline" && button("Show me", () => goTo(key), "quiet"));
  options.mark(problem, doubts);
  own.mark(problem, doubts);
  fill($("#text-problem"), error?.message.replace(/^rules\b/, "The text"));
  fill(
    $("#chosen"),
    problem && told("problem", problem, error.code),
    doubts.map((each) => told("warning", each)),
  );
  if (!error) fill($("#problem"));
}

function goTo(key) {
  if (!$("#options").disabled && options.goTo(key)) return;
  if (own.goTo(key)) return;
  text.closest("details").open = true;
  text.focus();
}

/** The rules, once the server has found them playable. If not, the focus goes to the fault. */
async function playable() {
  const reply = await drafts.settle().catch((problem) => ({ problem }));
  if (!reply.problem) return reply;
  if (reply.problem.code !== "offline") goTo(reply.problem.key);
  throw reply.problem;
}

async function askName() {
  const { rules } = await playable();
  const name = el("input", {
    id: "rules-name",
    value: rules.name === rules.variant ? "" : rules.name,
    placeholder: "Sunday at Grandma's",
    maxlength: 80,
    required: true,
    autofocus: true,
    oninput: () => {
      const isTaken = ownRules().some((x) => !x.isDraft && x.title === name.value.trim());
      fill(save, isTaken ? "Save, in place of the old ones" : "Save");
    },
  });
  const [save, problem] = [el("button.main"), el("p.problem", { role: "alert" })];
  const onsubmit = async (event) => {
    event.preventDefault();
    if (!name.value.trim()) return name.focus();
    await drafts.saveAs(name.value.trim()).then(
      () => node.close(),
      (error) => showProblem(problem, error),
    );
  };
  const content = el(
    "form",
    { onsubmit },
    el(".field", el("label", { for: name.id }, "A name for these rules"), name),
    el("p.aside", "They are kept in this browser. For another, download them and open the file."),
    problem,
    el(".buttons", save),
  );
  const node = dialog("Save these rules", content, "small");
  name.dispatchEvent(new Event("input"));
  name.select();
}

/** A whole file that is pasted stands alone, and the rules that were there are kept. */
function onPaste(event) {
  const pasted = event.clipboardData.getData("text");
  const rest = text.value.slice(0, text.selectionStart) + text.value.slice(text.selectionEnd);
  if (!A_WHOLE_FILE.test(pasted) || (rest.trim() && !A_WHOLE_FILE.test(rest))) return;
  event.preventDefault();
  drafts.choose(newDraft(pasted, "Pasted rules"));
}

async function onFile({ target }) {
  const [file] = target.files;
  const problem = fill($("#file-problem"));
  try {
    const rules = file && (await openFile(file, offer.bots, problem));
    if (rules === undefined) return;
    drafts.choose(newDraft(rules, file.name));
    await playable().then(
      () => $("#starts input:checked").focus(),
      () => {},
    );
  } catch (error) {
    showProblem(problem, error);
  } finally {
    target.value = "";
  }
}

function drawKind() {
  keep("kind", form.elements.kind.value);
  if (sides) players.draw(sides, isGame());
  fill($("#deal"), isGame() ? "Deal the cards" : "Start the score sheet");
}

async function start(event) {
  event.preventDefault();
  const deal = $("#deal");
  if (deal.ariaDisabled === "true") return;
  deal.ariaDisabled = "true";
  try {
    const { text: rules, look } = await playable();
    const kind = form.elements.kind.value;
    await goToNewTable({ kind, rules, players: players.seated }, kind, look.title);
  } catch (error) {
    fill($("#problem"), ofRules(error, offer.schema).words);
    deal.ariaDisabled = "false";
  }
}

async function open() {
  const opened = form;
  offer = await call("offer");
  const shared = await openShared(offer);
  if (!opened.isConnected) return;
  $("#notices").append(shared);
  players = new Players($("#players"), offer.bots);
  starts = new Starts($("#starts"), offer, drafts);
  const titleOfGame = (name) => starts.find(`start ${name}`).title;
  own = new OwnRules($("#own"), { offer, drafts, titleOfGame });
  trial = new Trial($("#trial"), $("#trial-strip"), () => players.seated.map((x) => x.name));
  options = new OptionsForm($("#options"), offer, (...change) => drafts.change(...change));
  options.alsoFind = (...found) => own.found(...found);
  $("#players").addEventListener("change", () => trial.show());
  // The first release kept only the last rules, spelled out.
  if (recall("rules")) newDraft(recall("rules"), "As last time");
  keep("rules", null);
  // A site opens on its rules, unless the visitor has chosen their own.
  const hasOwn = ownRules().some((each) => each.id === recall("chosen"));
  if (offer.home && !hasOwn && !hasOpened) keep("chosen", "home");
  hasOpened = true;
  drafts.choose(starts.find(recall("chosen")));
  form.elements.kind.value = recall("kind") ?? "game";
  drawKind();
  form.elements.kind.forEach((radio) => radio.addEventListener("change", drawKind));
  text.onpaste = onPaste;
  text.oninput = () => {
    options.isInUse = false;
    drafts.type(text.value);
  };
  $("#options").closest("details").ontoggle = ({ target }) => target.open || options.sort();
  $("#save").onclick = () => askName().catch(() => {});
  $("#read").onclick = () => playable().then(showRules, () => {});
  $("#download").onclick = () => playable().then(downloadRules, () => {});
  $("#share").onclick = () => playable().then(shareRules, () => {});
  $("#open").onclick = () => $("#file").click();
  $("#file").onchange = onFile;
  form.onsubmit = start;
  $("#deal").disabled = false;
}

/** `left` is a signal that is aborted when another screen takes its place. */
export function openFirstPage(left) {
  [form, text, drafts, sides] = [$("#start"), $("#text"), new Drafts(heard)];
  const [chosen, unkept] = [$("#chosen"), el("div")];
  left.addEventListener("abort", drafts.stop.bind(drafts));
  fill($("#fan"), ["AH", "KH", "QS", "JD", "TC"].map(face));
  fill($("#notices"), unkept);
  watchStorage(() => fill(unkept, storageWarning(reach.isRemote)), left);
  const draw = () => {
    drawYourTables($("#yours"));
    $("#deal").ariaDisabled = "false";
  };
  // The Back button may bring the page back as it was left.
  addEventListener("pageshow", (event) => event.persisted && draw(), { signal: left });
  draw();
  open().catch((error) => fill(chosen, el("p.problem", error.message)));
}
