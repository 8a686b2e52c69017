// A board's phase, by the table of phases that the engine gives.

import { facts, isMinor } from "./facts.js";
import { companyName, listed, trainName } from "./names.js";
import { tileColour } from "./pieces.js";

/** A train that a change of phase has taken off the board. @typedef {{company: string, train: string}} Rusted */

/** @param {string} a @param {string} b */
export const earlier = (a, b) => (facts.phases.indexOf(a) < facts.phases.indexOf(b) ? a : b);

/** The first phase from `least` on that has all of a board's tiles and trains.
 * @param {Position} position @param {string} least @param {Rusted[]} rusted @returns {string} */
export function phaseOfPieces({ companies, tiles }, least, rusted) {
  const phases = facts.phases;
  const trains = Object.values(companies).flatMap((company) => company.trains);
  const starts = [
    ...[...trains, ...rusted.map(({ train }) => train)].map((train) =>
      phases.find((phase) => facts.stages[phase].trains.includes(train)),
    ),
    ...Object.values(tiles).map((lay) =>
      phases.find((phase) => facts.stages[phase].colour === tileColour(lay)),
    ),
  ];
  return phases.findLast((phase) => phase === least || starts.includes(phase)) ?? least;
}

/** Take off the trains that have rusted by the position's phase, after putting back those that were
 * taken off before. It gives all that are off now.
 * @param {Position} position @param {Rusted[]} [before] @returns {Rusted[]} */
export function rust(position, before = []) {
  for (const { company, train } of before) position.companies[company]?.trains.push(train);
  const { rusted, pullmans } = facts.stages[position.phase];
  return Object.entries(position.companies).flatMap(([company, owner]) => {
    const left = owner.trains.filter((train) => train !== "P" && !rusted.includes(train));
    const room = pullmans[position.rules][isMinor(company) ? "minor" : "corporation"][left.length];
    const gone = [
      ...owner.trains.filter((train) => rusted.includes(train)),
      ...owner.trains.filter((train) => train === "P").slice(room),
    ];
    for (const train of gone) owner.trains.splice(owner.trains.indexOf(train), 1);
    return gone.map((train) => ({ company, train }));
  });
}

/** @param {Position} before @param {Position} after @param {Rusted[]} were @param {Rusted[]} are */
export function phaseNews(before, after, were, are) {
  const back = earlier(before.phase, after.phase) === after.phase;
  const [more, fewer] = back ? [were, are] : [are, were];
  const moved = more.filter(({ train }) => !fewer.some((other) => other.train === train));
  const kinds = [...new Set(moved.map(({ train }) => `${trainName(train)}s`))];
  const owners = [...new Set(moved.map(({ company }) => companyName(company)))];
  const trains = `The ${listed(kinds)} of ${owners.length > 4 ? `${owners.length} companies` : listed(owners)}`;
  const phase = back
    ? `The board is back in phase ${after.phase}.`
    : `Phase ${after.phase} begins.`;
  return moved.length ? `${phase} ${trains} ${back ? "return" : "are gone"}.` : phase;
}
