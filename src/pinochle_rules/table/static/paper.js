// The last touches to rules in plain words: their cards are drawn, and they fit on one sheet.

import { fill } from "./dom.js";
import { withCards } from "./words.js";

// In type of 10 points, with what is lost at the end of each item.
const [LETTERS_A_SHEET, LINE] = [3700, 25];

/** `node` has the rules in an article. */
export function layOut(node) {
  const article = node.querySelector("article");
  for (const cell of article.querySelectorAll("td")) fill(cell, withCards(cell.textContent));
  // Longer rules get smaller type. The area of a letter goes by its square.
  const items = article.querySelectorAll("li, tr, h2, h3").length;
  const letters = article.textContent.length + LINE * items;
  const points = Math.min(Math.max(10 * Math.sqrt(LETTERS_A_SHEET / letters), 6), 11);
  node.style.setProperty("--on-paper", `${points}pt`);
}
