// A finished game, step by step with every hand open, and the review of one's own play.

import { face, spread } from "./cards.js";
import { $, button, dialog, el, fill, select, showProblem } from "./dom.js";
import { suitName } from "./look.js";
import { downloadButton } from "./results.js";
import { colour, explained, paidForGame, sideOf } from "./scores.js";
import { headline } from "./sentences.js";
import { sign } from "./signs.js";
import { actionWords, capital, counted, named, sentence } from "./words.js";

/** What a player or the host can do with a game that is over. */
export const afterGame = (table, state, number) =>
  state.role !== "onlooker" && [
    button("Step through", () => stepThrough(table, state, number), "", {
      "data-key": `step ${number}`,
    }),
    state.role === "seat" &&
      button("Review my play", () => review(table, state, number), "", {
        "data-key": `review ${number}`,
      }),
    downloadButton(table, "record", number, "Download the record"),
  ];

/** Where the score makes a choice matter more or less than its points, the chance tells it. */
function gain({ cost, points, wins, is_swayed_by_score: isSwayed }) {
  if (!isSwayed) {
    return `, by about ${counted(Math.max(Math.round(cost), 1), "point")}`;
  }
  const chance = `, by about ${Math.max(Math.round(100 * wins), 1)}% in the chance of winning`;
  return points < 0 ? `${chance}, though it scores less in this deal` : chance;
}

const told = (mistake) => [
  el("p", "You chose: ", el("b", actionWords(mistake.actions))),
  el("p", "Better: ", el("b", actionWords(mistake.better_actions)), gain(mistake)),
];

function stepThrough(table, state, game, mistake) {
  const parts = [".picker", ".story", ".open-hands", ".outcome"].map((kind) => el(kind));
  const [picker, story, hands, outcome] = parts;
  const problem = el("p.problem", { role: "alert" });
  const slider = el("input", { type: "range", value: 0, "aria-label": "Step", oninput: draw });
  let [deal, number] = [null, 0];
  story.setAttribute("role", "status");
  hands.style.setProperty("--seats", state.names.length);

  async function load(wanted, at) {
    number = wanted;
    try {
      const found = await table.ask("replay", { game, deal: wanted });
      if (number !== wanted) return;
      deal = found;
    } catch (error) {
      return showProblem(problem, error);
    }
    showProblem(problem);
    if (!picker.firstChild) {
      const deals = Array.from({ length: deal.deals }, (_, x) => [x + 1, `Deal ${x + 1}`]);
      const onchange = ({ target }) => load(+target.value);
      fill(picker, select(deals, wanted, { "aria-label": "Deal", onchange }), el("p"));
    }
    $("select", picker).value = wanted;
    slider.max = deal.steps.length - 1;
    slider.value = at === "end" ? slider.max : (at ?? deal.steps[0].at) - deal.steps[0].at;
    draw();
  }

  function draw() {
    const step = deal.steps[slider.value];
    const isLast = step === deal.steps.at(-1);
    const news = step.events.filter((event) => !["meld", "score", "ledger"].includes(event.type));
    const melds = step.events.filter((event) => event.type === "meld");
    const bid = step.bid !== null && `${state.names[step.bidder]} bid ${step.bid}. `;
    const trump = step.trump && [sign(step.trump), ` ${capital(suitName(step.trump))} trump`];
    fill($("p", picker), bid, trump);
    slider.ariaValueText = `Step ${slider.value} of ${slider.max}`;
    fill(
      story,
      step.at === mistake?.at && !isLast
        ? el(".advice", told(mistake))
        : el(
            "p",
            news.map((event) => [sentence(event), " "]),
          ),
    );
    fill(
      hands,
      state.names.map((_, seat) => hand(step, seat)),
      step.piles.map(pile),
    );
    fill(
      outcome,
      melds.map((event) => el("p", sentence(event))),
      isLast && deal.row && [el("h3", headline(state, deal.row)), explained(state, deal.row)],
      isLast && paidForGame(state, deal.final_payments),
    );
  }

  function hand(step, seat) {
    const played = step.trick.find((each) => each.seat === seat);
    const marks = [seat === step.dealer && "dealer", seat === step.to_act && "to act"];
    const cards = step.hands[seat];
    return el(
      `.open-hand.${colour(sideOf(state, seat))}`,
      { role: "group", "aria-label": state.names[seat] },
      el("h3", el("bdi", state.names[seat]), " ", el("small", marks.filter(Boolean).join(", "))),
      laid(cards),
      el(
        `.on-trick.${step.winner === seat ? "winner" : ""}`,
        played && [el("span.unseen", "played "), face(played.card)],
      ),
    );
  }

  const laid = (cards) =>
    el(".fanned", { "--count": Math.max(cards.length, 2) }, cards.length > 0 && spread(cards));
  const pile = ({ name, seat, cards }) =>
    el(".open-hand", el("h3", named(name), seat !== null && `: ${state.names[seat]}`), laid(cards));

  function move(by) {
    if (!deal) return load(number);
    const place = +slider.value + by;
    if (place < 0) return number > 1 && load(number - 1, "end");
    if (place > slider.max) return number < deal.deals && load(number + 1);
    slider.value = place;
    draw();
  }

  const controls = el(
    ".buttons.steps",
    button("Back", () => move(-1)),
    slider,
    button("Next", () => move(1), "main", { autofocus: true }),
  );
  dialog(`Game ${game}, with open hands`, [problem, parts, controls], "replay");
  load(mistake?.deal ?? 1, mistake?.at);
}

async function review(table, state, game) {
  const status = el("p", { role: "status" });
  const [list, problem] = [el("ol.mistakes"), el("p.problem", { role: "alert" })];
  const about = el(
    "p.aside",
    "Each choice is judged by what you could know, in samples of the hidden cards that bots play " +
      "out. Only what is clearly worse than another choice is listed, the costliest first.",
  );
  const node = dialog(`Your play in game ${game}`, [status, problem, list, about], "small");
  const deals = state.results[game - 1]?.deals ?? state.view.sheet.length;
  const { end_reason: reason } = state.results[game - 1] ?? state.view;
  const isCutShort = ["forfeit", "abandoned"].includes(reason);
  const last = deals + isCutShort;
  let [choices, skipped] = [0, 0];
  for (let deal = 1; deal <= last && node.open; deal++) {
    fill(status, `Going through deal ${deal} of ${last}…`);
    try {
      const found = await table.ask("review", { game, deal });
      [choices, skipped] = [choices + found.choices, skipped + found.skipped];
      for (const mistake of found.mistakes) {
        const see = button("See the cards", () => stepThrough(table, state, game, mistake));
        const item = el("li", el("h3", mistake.where), told(mistake), see);
        item.cost = mistake.cost;
        list.insertBefore(item, [...list.children].find((each) => each.cost < item.cost) ?? null);
      }
    } catch (error) {
      fill(problem, error.message);
    }
  }
  const count = list.children.length;
  const found = count ? counted(count, "clear mistake") : "No clear mistake";
  const rest = skipped > 0 && ` ${skipped} more could not be judged.`;
  fill(
    status,
    el("b", choices ? `${found} in ${counted(choices, "choice")}.` : "No choice was judged."),
    rest,
  );
}
