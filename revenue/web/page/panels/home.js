// Home: the list of recent boards and games, and the ways to begin another.

import { button, h, select as menu, picture } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { labels } from "../core/labels.js";
import { capitalised } from "../core/names.js";
import { add, forget, recent } from "../core/recent.js";
import { chooseRules, newBoard } from "../core/rules.js";
import { served } from "../core/served.js";
import { ask, fold, goTo, notify, openSheet } from "../core/shell.js";
import { addBoard, openItem, select } from "../core/subject.js";
import { host } from "../host.js";
import { entry, traceAfresh } from "./entry.js";
import { newGameForm, seatBots, seatPeople } from "./new-game.js";
import { openButton, pasteForm } from "./opening.js";
import { settings } from "./settings.js";
import { joinTable } from "./table-form.js";

/** @typedef {import("../core/recent.js").Item} Item */

const SHOWN = 5; // of the list, so that the ways to begin stay near

/** @type {Record<string, string>} */
const BOARDS = { start: "The start of a game", empty: "Empty map" };

/** @param {string} key */
const boardName = (key) => BOARDS[key] ?? `Example: ${key}`;

/** @param {string} key of a ready-made board */
function openBoard(key) {
  if (key === "empty") return traceAfresh();
  addBoard(newBoard(key), { name: boardName(key) });
  entry.set({ on: false, inHand: null });
  goTo("run");
}

/** @param {string} title @param {string} detail @param {() => unknown} go */
const way = (title, detail, go) =>
  button([h("b", title), h("small", detail)], go, { class: "way" });

/** One of the four answers, with a tile as its picture.
 * @param {string} lay @param {string} title @param {string} detail @param {() => unknown} go */
function answer(lay, title, detail, go) {
  const tile = h("span", { "aria-hidden": true }, picture(facts.atlas.lays[lay].svg));
  return button([tile, h("span", h("b", title), h("small", detail))], go, { class: "way" });
}

/** Only a newcomer's answer sets the rules and the names; later they are the player's to change.
 * @param {string} rules @param {boolean} box */
function playsBy(rules, box) {
  if (recent().length) return;
  chooseRules(rules);
  labels.set({ box });
}

const newGame = () => openSheet("New game", newGameForm);

function withTheBox() {
  playsBy("rulebook", true);
  /** @param {boolean} keepsScore */
  const begin = (keepsScore) => () => {
    seatPeople(keepsScore);
    newGame();
  };
  const join = () => {
    openBoard("empty");
    joinTable();
  };
  openSheet("With the box", () => [
    way("Keep the score of a new game", "The page is the banker, and finds each run", begin(true)),
    way("Join a game under way", "Copy the board and the money, and keep its score", join),
    way("Copy the board on the table", "Trace its track, and get each best run", () =>
      openBoard("empty"),
    ),
    way("Start from the first turn", "The 15 minors are at home; add tiles as they are laid", () =>
      openBoard("start"),
    ),
    way("Play a whole game here", "The page keeps the rules and the money", begin(false)),
  ]);
}

function onTheSite() {
  playsBy("18xx.games", false);
  openSheet("On 18xx.games", () => [
    host.openButton?.(),
    pasteForm(),
    h("p.note", "To copy or download a game there, open its Tools tab."),
    openButton("Open a download…", false),
  ]);
}

function againstBots() {
  playsBy("rulebook", labels.box);
  seatBots();
  newGame();
}

export function home() {
  const items = recent();
  const boards = Object.keys(facts.positions).map((key) => [key, boardName(key)]);
  return [
    items.length > 0 && [h("h2", "Recent"), list(items.slice(0, SHOWN))],
    items.length > SHOWN && fold("Older ones", false, () => list(items.slice(SHOWN))),
    h("h2", items.length ? "Begin another" : "Where do you play 18EU?"),
    h(
      "div.ways",
      answer("57/1", "With the box", "The bank and the best runs at your table", withTheBox),
      answer("14/1", "On 18xx.games", "Your best run, and what to click", onTheSite),
      answer("611/1", "Against bots", "Practise, with hints", againstBots),
      answer("513/0", "Look at an example", "A board from a real game", () => openBoard("middle")),
    ),
    h(
      "div.begin",
      openButton(),
      button("New game", newGame),
      menu("New board", [["", "New board…"], ...boards], "", openBoard),
    ),
    h("section", settings()),
  ];
}

/** @param {Item[]} items */
const list = (items) => h("ul.recent", items.map(row));

/** @param {Item} item */
function row(item) {
  const { key, name, game, about, position, own, edited, cut, followed, whatIfs, usedAt } = item;
  const where = about && `${capitalised(about.round ?? "")}, move ${about.moves}`;
  const remarks = [
    game
      ? (where ?? "A game")
      : `Phase ${position?.phase}, ${Object.keys(position?.tiles ?? {}).length} tiles`,
    cut && "cut short",
    followed && "followed",
    whatIfs.length > 0 && "with what-ifs",
    new Date(usedAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),
  ];
  const open = () => {
    select(key);
    goTo(own ? "play" : "run");
  };
  const drop = async () => {
    // What was played or entered here may exist nowhere else.
    const onlyHere = own ? about?.moves !== 0 : !game && edited;
    const asked = ["Delete ", h("b", name), " from this browser?"];
    if (onlyHere && !(await ask(h("p", asked), "Delete"))) return;
    forget(key);
    notify(`${name} is deleted.`, { label: "Bring it back", run: () => add(item) });
  };
  const words = [h("b.name", name), h("small", remarks.filter(Boolean).join(" · "))];
  return h(
    "li.bar",
    { key },
    button(words, open, { class: "way", "aria-current": key === openItem()?.key }),
    key !== served.key && button("×", drop, { "aria-label": `Delete ${name}`, title: "Delete" }),
  );
}
