// The subject's board: as it stands with the what-ifs, and the ways to change it.

import { call, carryOver, query } from "./engine.js";
import { facts, tokenHex } from "./facts.js";
import { companyName, listed, placeName } from "./names.js";
import { earlier, phaseNews, phaseOfPieces, rust } from "./phases.js";
import { attempt, notify } from "./shell.js";
import { change, isTrying, request, set, subject, tie, tryOut, undo } from "./subject.js";

/** What the engine has last said, and of which item. @type {{key: string, now: Now} | undefined} */
let last;

/** A bare board without what-ifs is known without the engine. */
const isPlain = ({ game, whatIfs } = subject()) => !game && !whatIfs.length;

/** The subject's start is all that is known until the engine has spoken of this very item.
 * @returns {Now} */
function known() {
  const { key, position = facts.positions.empty } = subject();
  if (last?.key === key && !isPlain()) return last.now;
  return { position, line: [], legal: false, moment: null, about: null };
}

/** @param {Position} position */
function withCompany(position) {
  const { company } = subject();
  return company && company in position.companies ? { ...position, company } : position;
}

/** For the screen: the subject as it stands. @returns {import("./engine.js").Answer<Now>} */
export function standing() {
  const asked = request();
  const answer = isPlain() ? null : query("subject", asked);
  if (answer && !answer.value) return answer;
  if (answer?.value && tie(answer.value.line)) carryOver(asked, request());
  last = answer?.value && { key: subject().key, now: answer.value };
  return { value: { ...known(), position: board.position }, retry: () => {} };
}

export const board = {
  /** @returns {Position} */
  get position() {
    return withCompany(known().position);
  },
  /** @returns {Api.Moment | null} */
  get moment() {
    return known().moment;
  },
  /** A tile that a what-if has laid is no guess. */
  get guessed() {
    const [{ guessed, position }, { tiles }] = [subject(), board.position];
    return Object.fromEntries(
      Object.entries(guessed).filter(([hex]) => tiles[hex] === position?.tiles[hex]),
    );
  },
  get changedAt() {
    return subject().changedAt;
  },
};

/** The request for a question about the subject and the company that is asked about.
 * @returns {Api.SubjectRequest & {company?: string}} */
export function question() {
  if (isPlain()) return { position: board.position };
  const { company } = board.position;
  return { ...request(), ...(company === known().position.company ? {} : { company }) };
}

/**
 * Change the board: by what-ifs, or for good where a bare board is being set up. `alter` does the
 * same as the what-ifs, so that setting up need not wait for the engine.
 * @param {Api.WhatIf[]} whatIfs @param {Parameters<typeof edit>[0]} [alter] @param {{startsPhase?: boolean}} [options]
 */
export function put(whatIfs, alter, options) {
  if (isTrying()) return tryOut(...whatIfs);
  if (alter) return edit(alter, options);
  const { key, changedAt } = subject();
  return attempt(async () => {
    const { position, line } = await call("subject", { ...question(), what_ifs: whatIfs });
    const lapsed = line.find(({ status }) => status === "lapsed");
    if (lapsed) return notify(`Not done: ${lapsed.reason}.`);
    if (subject().key !== key || board.changedAt !== changedAt) return;
    change({ position, edited: true });
    confess(`Done: ${listed(line.map(({ caption }) => caption))}.`, "Take that back");
  });
}

/** @param {string} company */
export const askAbout = (company) => set({ company });

/** Say what the last step has dropped, and offer to take it back. @param {string} text */
function confess(text, label = "Bring it back") {
  const at = board.changedAt;
  notify(text, { label, run: () => board.changedAt === at && undo() });
}

/**
 * Let `alter` change a copy of a bare board, as one step that can be undone.
 * With `startsPhase`, a tile or a train that is ahead of the phase moves it on.
 * @param {(position: Position, guessed: Record<string, number[]>) => unknown} alter
 */
export function edit(alter, { startsPhase = false } = {}) {
  const before = board.position;
  const [position, guessed] = [structuredClone(before), { ...board.guessed }];
  alter(position, guessed);
  const chosen = position.phase !== before.phase;
  const ownPhase = chosen ? "" : followPieces(position, startsPhase);
  const [were, moved] = [subject().rusted, position.phase !== before.phase];
  const rusted = moved ? rust(position, were) : were;
  const [was, is] = [before, position].map((each) => JSON.stringify({ ...each, company: null }));
  // Asking for another company's run leaves the board, and what can be redone, as they are.
  if (was === is) return set({ guessed, company: position.company ?? null });
  change({ position, guessed, rusted, ownPhase, edited: true, company: position.company ?? null });
  const lost = lostTokens(before, position);
  const off = lost.length ? `Off the map: ${listed(lost)}.` : "";
  if (moved && (!chosen || rusted.length !== were.length)) {
    confess(`${phaseNews(before, position, were, rusted)} ${off}`, "Take that back");
  } else if (off) confess(off);
  else notify(null);
}

/** A phase that a piece has started goes back with that piece. It gives the board's `ownPhase`.
 * @param {Position} position @param {boolean} startsPhase */
function followPieces(position, startsPhase) {
  const own = subject().ownPhase || position.phase;
  const due = phaseOfPieces(position, own, subject().rusted);
  position.phase = startsPhase ? due : earlier(due, position.phase);
  return position.phase === own ? "" : own;
}

/** @param {Position} before @param {Position} after */
function lostTokens(before, after) {
  return Object.entries(before.companies).flatMap(([name, { tokens }]) => {
    const left = (after.companies[name]?.tokens ?? []).map(tokenHex);
    const gone = tokens.map(tokenHex).filter((hex) => {
      const index = left.indexOf(hex);
      return index < 0 || !left.splice(index, 1);
    });
    return gone.map((hex) => `${companyName(name)}'s token in ${placeName(hex)}`);
  });
}

/** The pins of the company that runs. */
export const pins = () => subject().pinned[board.position.company ?? ""] ?? [];

/** @param {Api.Route[]} routes */
export function setPins(routes) {
  change({ pinned: { ...subject().pinned, [board.position.company ?? ""]: routes } });
}
