// Calculator: edit the board, and see the best run at once.

import { call, ticket } from "./api.js";
import { board, change, edit, redo, undo } from "./board.js";
import { button, h, select, toggle } from "./dom.js";
import { companyName, facts } from "./facts.js";
import { download, openButton } from "./files.js";
import { showMap } from "./map.js";
import { caption, headline, runItems, warningList } from "./run-view.js";
import { setupControls } from "./setup.js";
import { closeSheet, fold, inTurn, showPanel, toast } from "./shell.js";
import { pickOn } from "./tile-picker.js";

const FIRST_LOOK = 0.2; // seconds; a harder board is shown at once and proved afterwards
const BOARDS = { start: "Start of a game", empty: "Empty map" };
let accepted; // the last position that the server took

export const calculator = { title: "Calculator", enter: refresh, tap, undo: () => act(undo) };

function act(work) {
  return inTurn(() => {
    closeSheet();
    work();
    return refresh();
  });
}

function tap(hex) {
  const actions = {
    lay: (tile) =>
      inTurn(async () => {
        await refresh({ [hex]: tile });
        await pickOn(hex, actions, { afterTile: true });
      }),
    edit: (alter) =>
      inTurn(async () => {
        edit(alter);
        await refresh();
        await pickOn(hex, actions, { tab: "tokens" });
      }),
  };
  return pickOn(hex, actions);
}

async function refresh(lay) {
  const current = ticket();
  const answer = await firstLook(lay);
  if (lay) change({ position: answer.position });
  accepted = board.position;
  const searching = answer.result?.optimal === false;
  show(answer, searching);
  if (searching) {
    call("solve", { position: board.position, pins: board.pins }).then(
      (better) => current() && show(better, false),
      (error) => toast(error.message),
    );
  }
}

async function firstLook(lay) {
  const request = { position: board.position, pins: board.pins, lay, time_limit: FIRST_LOOK };
  try {
    return await call("solve", request);
  } catch (error) {
    if (error.status === 422 && board.pins.length) {
      toast(`The pins are lifted: ${error.message}`);
      board.set({ pins: [] });
      return firstLook(lay);
    }
    if (error.status === 400 && !lay && board.position !== accepted) {
      // Never keep a position that could not be shown again after a reload.
      toast(error.message);
      accepted ??= facts.positions.start;
      board.set({ position: accepted, pins: [], past: board.past.slice(0, -1) });
      return firstLook();
    }
    throw error;
  }
}

function show({ result, view, warnings }, searching) {
  showMap({ svg: view.svg, caption: result && caption(result.company, result.revenue) });
  showPanel(
    result &&
      headline(
        `Best run for ${companyName(result.company)}`,
        result.revenue,
        ...standing(result, searching),
      ),
    result && runItems(view, pinButton),
    !result?.revenue && h("p.note", "Tap a hex to lay a tile or place a token."),
    setupControls(refresh),
    warnings.length > 0 && fold("Could not happen in play", false, warningList(warnings)),
    tools(),
  );
}

function standing({ optimal, upper_bound: bound }, searching) {
  if (optimal) return [board.pins.length ? "Proved best with the pins" : "Proved best", "good"];
  return [`${searching ? "Still searching" : "Not proved"}; no run earns over ${bound}`, "doubt"];
}

// The solver lists pinned routes first, in their order.
function pinButton({ train, hexes }, index) {
  const pinned = index < board.pins.length;
  const pins = pinned ? board.pins.toSpliced(index, 1) : [...board.pins, { train, hexes }];
  const attributes = { class: "small", title: "Keep this route while the others change" };
  return toggle(pinned ? "Pinned" : "Pin", pinned, () => act(() => change({ pins })), attributes);
}

function tools() {
  const boards = Object.keys(facts.positions).map((key) => [key, BOARDS[key] ?? `Example: ${key}`]);
  const replace = (key) => act(() => change({ position: facts.positions[key], pins: [] }));
  const setRules = (rules) => act(() => edit((position) => (position.rules = rules)));
  const presets = facts.rules.map((name) => [name, `${name} rules`]);
  return h(
    "section",
    h(
      "div.segments",
      button("Undo", calculator.undo, { disabled: !board.past.length }),
      button("Redo", () => act(redo), { disabled: !board.future.length }),
      button("Save", () => download("position.json", JSON.stringify(board.position, null, 1))),
      openButton(),
    ),
    h(
      "div.row",
      select("New board", [["", "New board…"], ...boards], "", replace),
      select("Rules", presets, board.position.rules, setRules),
    ),
  );
}
