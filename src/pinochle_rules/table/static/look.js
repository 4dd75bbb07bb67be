// How this table looks and speaks. The server says, from its rules.

const SUITS = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };
const RANKS = { A: "ace", T: "ten", K: "king", Q: "queen", J: "jack" };

export const SUIT_LETTERS = Object.keys(SUITS);
export const look = { words: {}, facts: {}, declarations: [], own_rules: {} };

/** The table's own word for a suit, a rank, a meld or a pile, if it has one. */
export const ownWord = (name) => (Object.hasOwn(look.words, name) ? look.words[name] : undefined);
/** The sentence of the table's own rule with that name, if it has one. */
export const ownRule = (name) =>
  Object.hasOwn(look.own_rules, name) ? look.own_rules[name] : undefined;
export const wordFor = (name) => ownWord(name) ?? String(name).replaceAll("_", " ");
export const suitName = (suit) => ownWord(suit) ?? SUITS[suit];

/** A card as the server's sentences have it. */
export const written = ([rank, suit]) =>
  (ownWord(rank) ?? ownWord(suit))
    ? `${ownWord(suit) ?? suit}-${ownWord(rank) ?? rank}`
    : rank + suit;

export const nameOf = ([rank, suit]) =>
  ownWord(suit)
    ? `${ownWord(suit)}-${ownWord(rank) ?? RANKS[rank] ?? rank}`
    : `${ownWord(rank) ?? RANKS[rank] ?? rank} of ${SUITS[suit]}`;

/** What stands in a card's corner: the first letter of its word, unless two would be alike. */
export function index(rank) {
  const letters = [..."AKQJ"].map((each) => [...(ownWord(each) ?? each)][0].toUpperCase());
  const own = new Set(letters).size === letters.length && letters["AKQJ".indexOf(rank)];
  return own || (rank === "T" ? "10" : rank);
}
