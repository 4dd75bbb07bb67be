// The first page: choose the rules and the players, and start a table.

import { face } from "./cards.js";
import { $, el, fill } from "./dom.js";
import { call } from "./line.js";
import { keep, knownTables, linkTo, recall, remember } from "./memory.js";
import { markProblem, markWarnings, optionsForm } from "./options.js";
import { Players } from "./players.js";
import { downloadRules, showRules } from "./rules.js";
import { label, series, spaced, titleOf } from "./words.js";

const form = $("#start");
let offer, players, rules, sides, timer, starting;
let asked = 0;
let isPasteWaiting = false;

const isGame = () => form.elements.kind.value === "game";

/** An error names its place in a rules file, and here that is a field of the form. */
const inFormsWords = ({ message, key }) => ({
  key,
  message: message
    .replace(
      /^rules: \[(?:\w+\.)*(\w+)\] (\w*)/,
      (_, table, name) => `${label(table)}: ${spaced(name)}`,
    )
    .replace(/^rules: /, ""),
});

function drawKnownTables() {
  const row = (each) =>
    el(
      "li",
      el(
        "a",
        { href: linkTo(each.seat ?? each.host ?? each.onlooker) },
        el("b", titleOf(each.title), each.kind === "sheet" && " (score sheet)"),
        el("span", series(each.names)),
      ),
      el("time", new Date(each.seen).toLocaleDateString(undefined, { dateStyle: "medium" })),
    );
  const rows = knownTables().map(row);
  const older = rows.length > 3 && el("details", el("summary", "Older"), el("ul", rows.slice(3)));
  fill($("#yours ul"), rows.slice(0, 3), older && el("li", older));
  $("#yours").hidden = !rows.length;
}

function drawStarts(last) {
  const tile = (kind, given, title, words) => {
    const onchange = () => {
      isPasteWaiting = false;
      starting = startFrom(given).catch(showProblem);
    };
    const radio = el("input", { type: "radio", name: "start", value: given.extends, onchange });
    return el(`label.${kind}`, radio, el("b", title), words && el("span", words));
  };
  const of = (kind) => offer.starts.filter((each) => each.kind === kind);
  const variant = ({ name, summary }) => tile("tile", { extends: name }, titleOf(name), summary);
  const preset = ({ name, summary }) => tile("chip", { extends: name }, summary || label(name));
  const again = last && tile("tile", last, "As last time", titleOf(last.name ?? last.variant));
  fill(
    $("#starts"),
    el(".tiles", again, of("variant").map(variant)),
    el(".chips", of("preset").map(preset)),
  );
}

async function startFrom(given) {
  clearTimeout(timer);
  const mine = ++asked;
  const described = await call("rules", { rules: given });
  if (mine !== asked) return;
  rules = { ...described.rules };
  if (rules.name === rules.variant) delete rules.name;
  fill($("#options"), optionsForm(offer, rules, checkSoon));
  show(described);
}

function checkSoon() {
  isPasteWaiting = false;
  clearTimeout(timer);
  timer = setTimeout(() => check().catch(() => {}), 400);
}

/** The rules as the form has them, once the server has found them playable. */
async function check() {
  await starting;
  if (isPasteWaiting) await usePasted();
  clearTimeout(timer);
  const mine = ++asked;
  try {
    const described = await call("rules", { rules });
    if (mine === asked) show(described);
    return described;
  } catch (error) {
    if (mine === asked) showProblem(error);
    throw error;
  }
}

function show(described) {
  const house = Object.keys(described.rules.plugins ?? {}).map(spaced);
  const words = house.length ? `House rules: ${series(house)}.` : "No house rules.";
  fill($("#chosen"), el("b", titleOf(described.rules.name)), `. ${words}`).classList.remove(
    "problem",
  );
  const warnings = described.warnings.map(inFormsWords);
  $("#chosen").append(...warnings.map(({ message }) => el("span.warning", message)));
  markWarnings($("#options"), warnings);
  markProblem($("#options"), null);
  fill($("#problem"));
  for (const field of form.querySelectorAll('[data-option^="meld.values."]')) {
    $("input", field).placeholder = described.melds[field.dataset.option.split(".")[2]] ?? 0;
  }
  if (JSON.stringify(sides) !== JSON.stringify(described.sides)) {
    players.draw((sides = described.sides), isGame());
  }
}

function showProblem(error) {
  const told = inFormsWords(error);
  fill($("#chosen"), told.message).classList.add("problem");
  markProblem($("#options"), told);
}

async function usePasted() {
  try {
    if (!$("#pasted").value.trim()) throw new Error("Paste the text of a rules file first.");
    await startFrom($("#pasted").value);
    isPasteWaiting = false;
    form.querySelectorAll("[name=start]").forEach((radio) => (radio.checked = false));
    fill($("#paste-problem"));
  } catch (error) {
    error.message = error.message.replace(/^rules\b/, "The pasted text");
    fill($("#paste-problem"), error.message);
    throw error;
  }
}

function drawKind() {
  // A choice made as the page loads overtakes the first, and its seats are drawn when they come.
  if (sides) players.draw(sides, isGame());
  fill($("#deal"), isGame() ? "Deal the cards" : "Start the score sheet");
}

async function start(event) {
  event.preventDefault();
  const deal = $("#deal");
  if (deal.disabled) return;
  deal.disabled = true;
  try {
    await check();
    const [kind, seated] = [form.elements.kind.value, players.seated];
    const made = await call("tables", { kind, rules, players: seated });
    const people = made.seats.filter(Boolean);
    const seat = people.length === 1 ? people[0] : undefined;
    const names = seated.map((each) => each.name);
    remember({
      table: made.table,
      host: made.host,
      title: rules.name ?? rules.variant,
      names,
      kind,
    });
    keep("rules", rules);
    keep("players", players.typed);
    location.assign(linkTo(seat ?? made.host));
  } catch (error) {
    fill($("#problem"), inFormsWords(error).message);
    deal.disabled = false;
  }
}

async function open() {
  offer = await call("offer");
  players = new Players($("#players"), offer.bots);
  let last = recall("rules");
  // The last rules may need a plugin that has gone.
  if (last) await startFrom(last).catch(() => (last = null));
  drawStarts(last);
  const first = $("[name=start]");
  first.checked = true;
  if (!last) await startFrom({ extends: first.value });
  drawKind();
  form.elements.kind.forEach((radio) => radio.addEventListener("change", drawKind));
  $("#pasted").oninput = ({ target }) => void (isPasteWaiting = target.value.trim() !== "");
  $("#use-pasted").onclick = () => usePasted().catch(() => {});
  // Enter in a field of the rules means that the field is done, and not that the cards are dealt.
  $("#options").addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
  });
  $("#read").onclick = () => check().then(showRules, () => {});
  $("#download").onclick = () => check().then(downloadRules, () => {});
  form.onsubmit = start;
  $("#deal").disabled = false;
}

fill($("#fan"), ["AH", "KH", "QS", "JD", "TC"].map(face));
// The Back button may bring the page back as it was left.
addEventListener("pageshow", () => {
  drawKnownTables();
  $("#deal").disabled = !rules;
});
open().catch(showProblem);
