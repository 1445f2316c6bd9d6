// The picture cards: those of one's own, and then the printed deck, each with a virtual tag on its back.

import { customisation } from "../customisation.js";
import { $, html, image, rebuild } from "../dom.js";
import { about } from "../given.js";
import { act } from "../link/link.js";
import { cardName, say, settingIs, settingName, terrainNames } from "../words.js";
import { tap } from "./hands.js";

const PRINTED = [...about.elves, ...about.deck];

let bag = null;

const printedCard = (words) => PRINTED.find((card) => card.words === words);

/** The picture of an elf, or of a card of the printed deck. */
export const cardPicture = (name) => (name.startsWith("elf_") ? name.replace("_", "") : `card_${name}`);

/** Taps the virtual tag of the elf or the card that the bag is asking to learn. */
export const tapPrinted = (name) => tap(PRINTED.find((card) => card.name === name).uid);

/** { name, picture, own } of the card that is stored as these words. */
export function describe(words, uid) {
  const printed = printedCard(words);
  if (printed) return { name: cardName(printed.name), picture: cardPicture(printed.name) };
  const part = (word) => {
    const [name, value] = word.split("=");
    if (value === about.next) return say("cards.next", { setting: settingName(name) });
    if (value?.includes(",")) return say("cards.circuit", { count: value.split(",").length, first: terrainNames(value.split(",").slice(0, 3)) });
    return value ? settingIs(name, value) : cardName(name);
  };
  return { name: customisation.cardName(words, uid) || words.split(" ").map(part).join(say("separator")), picture: "bag", own: true };
}

export const ownCards = ({ cards }) => Object.entries(cards).filter(([, words]) => !printedCard(words));

/** Each of a bag's cards as { uid, words, name, picture, own }. Those that would read alike are numbered. */
export function labelled(cards) {
  const described = cards.toSorted().map(([uid, words]) => ({ uid, words, ...describe(words, uid) }));
  return described.map((card) => {
    const alike = described.filter(({ name }) => name === card.name);
    return alike.length > 1 ? { ...card, name: say("card_names.numbered", { name: card.name, number: alike.indexOf(card) + 1 }) } : card;
  });
}

export function draw(view) {
  bag = view.bag;
  const printed = about.deck.map(({ uid, words }) => ({ uid, words, ...describe(words) }));
  rebuild($("deck"), ownCards(bag), () => [...labelled(ownCards(bag)), ...printed].map(card));
}

function card({ uid, words, name, picture, own }) {
  const onclick = () => {
    $("card-choice").close();
    use(uid, words);
  };
  if (own) return html("button", { class: "card own", onclick }, name); // Only its words tell it from another.
  return html("button", { class: "token card", title: name, "aria-label": name, onclick }, image(picture), html("small", {}, name));
}

/** A card that the bag has not met is introduced first, unless the bag is asking for cards itself. */
async function use(uid, words) {
  if (bag.phase === "cards" || bag.cards[uid] === words) return tap(uid);
  const known = Object.keys(bag.cards).find((other) => bag.cards[other] === words);
  if (known || !(await act(`card ${uid} ${words}`)).problem) tap(known ?? uid);
}

$("open-cards").addEventListener("click", () => $("card-choice").showModal());
