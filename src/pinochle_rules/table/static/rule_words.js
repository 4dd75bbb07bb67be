// What the form calls the parts of an own rule. Any that is not listed goes by its key.

import { OUTCOMES } from "./extras.js";
import { wordFor } from "./look.js";
import { label } from "./words.js";

/** For each effect, its name in the list, and the title of its value. */
const EFFECTS = {
  add: ["Adds or takes away points", "Points"],
  times: ["Multiplies the score", "Times"],
  score: ["Replaces the score", "Score"],
  lose: ["Cancels meld or counters", "What is lost"],
  result: ["Makes or sets the bid", "The bid is"],
  pay: ["Pays chips or money", "Amount"],
  win: ["Wins the game", "Wins"],
  forbid: ["Forbids a move", "The move"],
  offer: ["Offers a word to say", "The word"],
  end: ["Ends the deal", "How it ends"],
  ask: ["Asks the score keeper", "The answer is"],
};
const TITLES = {
  says: "In your words",
  when: "Condition",
  at: "Moment",
  then: "Once it is said",
  ledger: "Paid in",
  to: "Paid to",
  counted: "The deal is still counted",
};
const ENDINGS = { ...OUTCOMES, redeal: "Dealt again by the same dealer" };
const CHOICES = {
  end: ENDINGS,
  then: { ...ENDINGS, "": "The deal goes on", played: "The deal must be played out" },
  ask: {
    side: "A side",
    seat: "A player",
    flag: "Yes or no",
    number: "A number",
    by_side: "A number for each side",
  },
  counted: { "": "As usual", true: "Yes", false: "No" },
};
/** Where the schema's description is about how to write the key in a file. */
const ABOUT = {
  says: "The score and the printed rules quote it.",
  when: "It is asked about each side or player in turn. Type, and names are offered.",
  forbid: "A kind of move, such as concede, or just one, such as bid 40.",
  ledger: "Such as chips or cents. If it is empty, it is stakes.",
  at: "",
  then: "",
};
const PHASES = {
  trump: "the naming of trump",
  passing: "the pass",
  pass_left: "the pass",
  take_widow: "the taking of the widow",
  tricks: "the play",
  stock: "the play with a stock",
};

/** What the deal that is tried cannot show of a rule with that effect. */
export const CAVEATS = {
  forbid: "This rule acts in play. A score cannot show which moves it forbids.",
  end: "To see what that ending scores, choose it under “How it ended” in the deal below.",
  ask: "Only a score keeper is asked. A game that is played here never has an answer.",
  offer:
    "A score cannot show who may say this word, or when. " +
    "To see what saying it does, tick it or choose its ending in the deal below.",
};

export const effectName = (effect) => EFFECTS[effect]?.[0] ?? label(effect);
export const keyTitle = (key) => TITLES[key] ?? EFFECTS[key]?.[1] ?? label(key);
export const aboutKey = (key, schema) => ABOUT[key] ?? schema.description;
export const choiceName = (key, value) => CHOICES[key]?.[value] ?? label(value || "Choose…");

/** The moments at which a rule with an effect can act, as values and labels. */
export function moments(effect, phases) {
  const ofPhase = ({ name, has_turns: hasTurns }) => {
    const words = PHASES[name] ?? `the ${wordFor(name)}`;
    const isAfter = effect === "end" || (effect === "offer" && name === "meld");
    return [
      effect !== "forbid" && [`before ${name}`, `Before ${words}`],
      name === "tricks" && ["first_lead", "At the first lead"],
      name === "tricks" && effect === "end" && ["trick", "After each trick"],
      isAfter ? [name, `Just after ${words}`] : hasTurns && [name, `During ${words}`],
    ];
  };
  const none = ["", effect === "forbid" ? "At any time" : "Choose…"];
  return [none, ...phases.flatMap(ofPhase).filter(Boolean)];
}
