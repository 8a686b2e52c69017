// Whose run it is, with which trains and in which phase, and all the companies at a glance.

import { board, edit } from "../core/board.js";
import { button, h, select, toggle } from "../core/dom.js";
import { query } from "../core/engine.js";
import { allCompanies, facts, isMinor } from "../core/facts.js";
import { companyName, companyTag, trainName } from "../core/names.js";
import { addCompany, entryOf } from "../core/pieces.js";
import { notify, waiting } from "../core/shell.js";
import { boardBar } from "../core/sources.js";
import { showBoard } from "../map/map.js";

const SECONDS = 5; // for all the companies together

/** @param {string} name */
export function chooseCompany(name) {
  edit((position) => {
    addCompany(position, name);
    position.company = name;
  });
}

/** @param {string} phase */
export const choosePhase = (phase) => edit((position) => Object.assign(position, { phase }));

export function setupControls() {
  const { phase, company = "", companies } = board.position;
  const names = allCompanies()
    .toSorted((a, b) => Number(b in companies) - Number(a in companies))
    .map((name) => [name, companyName(name) + (name in companies ? "" : " (add)")]);
  const options = company ? names : [["", "Choose…"], ...names];
  const phases = facts.phases.map((name) => [name, name]);
  return h(
    "section.setup",
    h(
      "div.row",
      h("label", "Company", select("Company", options, company, chooseCompany)),
      h("label", "Phase", select("Phase", phases, phase, choosePhase)),
    ),
    company && [trainOffers(company), h("div.row.owned", ownedTrains(company), removal(company))],
  );
}

/** @param {string} company @param {string[]} trains @param {{startsPhase?: boolean}} [options] */
export function addTrains(company, trains, options) {
  if (board.position.companies[company].trains.length + trains.length > facts.max_trains) {
    return notify(`A company cannot have more than ${facts.max_trains} trains.`);
  }
  edit((position) => entryOf(position, company).trains.push(...trains), options);
}

/** @param {string} company @param {{startsPhase?: boolean}} [options] */
export function trainOffers(company, options) {
  const offers = facts.trains.map((train) =>
    button(train === "P" ? "+Pullman" : `+${train}`, () => addTrains(company, [train], options), {
      class: train === "P" && "wide",
      "aria-label": `Add ${trainName(train)}`,
    }),
  );
  return h("div.segments", offers);
}

/** @param {string} company */
export function ownedTrains(company) {
  return board.position.companies[company].trains.map((train, index) => {
    const remove = () => edit((position) => entryOf(position, company).trains.splice(index, 1));
    const attributes = { class: "chip", "aria-label": `Remove ${trainName(train)}` };
    return button(`${trainName(train)} ×`, remove, attributes);
  });
}

/** For a minor that has merged or closed. @param {string} company */
export function removal(company) {
  const remove = () =>
    edit((position) => {
      delete position.companies[company];
      delete position.company;
    });
  return button(`Take ${companyName(company)} off`, remove, { class: "small last" });
}

/** Each company with its trains and its best revenue. A tap asks for its run.
 * @param {boolean} ready whether the engine has time for it, after the run that was asked for */
export function glance(ready) {
  const { company, ...position } = board.position;
  const names = allCompanies().filter((name) => name in position.companies);
  if (!names.length) return null;
  const request = { position, time_limit: SECONDS };
  const answer = ready ? query("companies", request, { lazy: true }) : null;
  const cards = names.map((name) => {
    const best = answer?.value?.companies[name];
    const amount = best ? `${best.optimal ? "" : "≥"}${best.revenue}` : "…";
    const { trains } = position.companies[name];
    const unseen = (/** @type {Content} */ words) => h("span.unseen", words);
    const content = [
      unseen(isMinor(name) && "Minor "),
      companyTag(name),
      h("span", unseen(", trains "), trains.join(" ") || "–", unseen(", best ")),
      h("b", amount),
    ];
    return toggle(content, name === company, () => chooseCompany(name), {
      key: name,
      class: best?.doubtful && "doubtful",
    });
  });
  return h(
    "section.all",
    h("h3", "All companies: trains and best revenue"),
    h("div.glance", cards),
    answer?.error && waiting(answer, ""),
  );
}

/** For a mode that has nothing to say until a company is chosen. */
export function needCompany() {
  showBoard(board.position);
  return [boardBar(), h("p.note", "Choose a company first."), setupControls()];
}
