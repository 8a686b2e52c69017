// Whose run it is, with which trains and in which phase, and all the companies at a glance.

import { askAbout, board, edit, put, question } from "../core/board.js";
import { button, h, select, toggle } from "../core/dom.js";
import { query } from "../core/engine.js";
import { allCompanies, colourOf, facts, isMinor } from "../core/facts.js";
import { companyName, companyShort, companyTag, trainName } from "../core/names.js";
import { phaseOfPieces } from "../core/phases.js";
import { addCompany, entryOf } from "../core/pieces.js";
import { notify, waiting } from "../core/shell.js";
import { isTrying, request } from "../core/subject.js";
import { showBoard } from "../map/map.js";

const SECONDS = 5; // for all the companies together

/** @param {string} name */
export function chooseCompany(name) {
  if (name in board.position.companies) return askAbout(name);
  edit((position) => {
    addCompany(position, name);
    position.company = name;
  });
}

/** @param {string} phase */
export const choosePhase = (phase) =>
  put([{ kind: "phase", phase }], (position) => Object.assign(position, { phase }));

/** While a bare board is set up, it also adds a company. */
export function companySelect() {
  const { company = "", companies } = board.position;
  const names = allCompanies()
    .filter((name) => name in companies || !isTrying())
    .toSorted((a, b) => Number(b in companies) - Number(a in companies))
    .map((name) => [name, companyName(name) + (name in companies ? "" : " (add)")]);
  const options = company ? names : [["", "Choose…"], ...names];
  return h("label", "Company", select("Company", options, company, chooseCompany));
}

export function setupControls() {
  const { phase, company } = board.position;
  const phases = facts.phases.map((name) => [name, name]);
  return h(
    "section.setup",
    h("div.row", companySelect(), h("label", "Phase", select("Phase", phases, phase, choosePhase))),
    company && [
      trainOffers(company, { startsPhase: true }),
      h("div.row.owned", ownedTrains(company), removal(company)),
      isMinor(company) && mergers(company),
    ],
  );
}

/** @param {string} minor */
export function mergers(minor) {
  const corporations = allCompanies().filter((name) => !isMinor(name));
  const tokens = corporations.map((corporation) =>
    button(companyShort(corporation), () => put([{ kind: "merge", minor, corporation }]), {
      class: corporation in board.position.companies ? "token" : "token absent",
      "--colour": colourOf(corporation),
      "aria-label": `Merge into ${companyName(corporation)}`,
    }),
  );
  return [h("h3", `Merge ${companyName(minor)} into`), h("div.token-rows", tokens)];
}

/** @param {string} company @param {string[]} trains @param {{startsPhase?: boolean}} [options] */
export function addTrains(company, trains, options) {
  if (board.position.companies[company].trains.length + trains.length > facts.max_trains) {
    return notify(`A company cannot have more than ${facts.max_trains} trains.`);
  }
  const whatIfs = trains.map((train) => ({ kind: "new-train", company, train }));
  put(whatIfs, (position) => entryOf(position, company).trains.push(...trains), options);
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
  return board.position.companies[company].trains.map((train, index, trains) => {
    const whatIf = { kind: "trains", company, trains: trains.toSpliced(index, 1) };
    const remove = () =>
      put([whatIf], (position) => entryOf(position, company).trains.splice(index, 1));
    const attributes = { class: "chip", "aria-label": `Remove ${trainName(train)}` };
    return button(`${trainName(train)} ×`, remove, attributes);
  });
}

/** For a minor that has closed. @param {string} company */
export function removal(company) {
  const remove = () =>
    put([{ kind: "close", company }], (position) => {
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
  const asked = { ...request(), time_limit: SECONDS };
  const answer = ready ? query("companies", asked, { lazy: true }) : null;
  const guessed = Object.values(answer?.value?.companies ?? {}).some((each) => each.will_buy);
  const cards = names.map((name) => {
    const best = answer?.value?.companies[name];
    const amount = best ? `${best.optimal ? "" : "≥"}${best.revenue}` : "…";
    const { trains } = position.companies[name];
    const unseen = (/** @type {Content} */ words) => h("span.unseen", words);
    const content = [
      unseen(isMinor(name) && "Minor "),
      companyTag(name),
      h(
        "span.trains",
        unseen(", trains "),
        best?.will_buy ? `(${best.will_buy.join("+")})` : trains.join("+") || "–",
        unseen(", best "),
      ),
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
    guessed && h("small", "A train in brackets is the one that the company is likely to buy."),
    answer?.error && waiting(answer, ""),
  );
}

/** For a board that was opened with a train ahead of its phase. */
export function laterPhase() {
  const { position } = board;
  const phase = phaseOfPieces({ ...position, tiles: {} }, position.phase, []);
  if (phase === position.phase || !position.company) return null;
  const asked = question();
  const later = [...(asked.what_ifs ?? []), { kind: "phase", phase }];
  const best = query("best", { ...asked, what_ifs: later, time_limit: 2 }, { lazy: true }).value
    ?.result;
  if (!best) return null;
  const earns = `${best.optimal ? "" : "at least "}${best.revenue}`;
  return h(
    "div.bar.caution",
    h("p", `The first ${phase}-train starts phase ${phase}, where the best run earns ${earns}.`),
    button(`Go to phase ${phase}`, () => choosePhase(phase), { class: "small" }),
  );
}

/** For a view that has nothing to say until a company is chosen. */
export function needCompany() {
  showBoard(board.position);
  return [h("p.note", "Choose a company first."), companySelect()];
}
