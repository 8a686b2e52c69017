// What must be asked before a move: another player's consent, or whether a bankruptcy is meant.

import { h, picture } from "./dom.js";
import { ask } from "./shell.js";

/** @param {string} name who is asked
 * @param {{request?: string, reason?: string, svg?: string | null}} question @param {string} [price] */
export function consentQuestion(name, { request = "", reason, svg }, price = "") {
  return [
    h("h2.name", `${name}, do you agree?`),
    h("p", request.replace("{price}", price)),
    svg && h("div.asked", picture(svg)),
    h("p.note", reason),
  ];
}

/** @param {string} name @param {Api.Control} choice @param {string} [price] */
export const askConsent = (name, choice, price) =>
  ask(consentQuestion(name, choice, price), "Agree", "Refuse");

/** Resolves to whether the move may be made. The engine asks the bots, and the server the other devices.
 * @param {unknown} action @param {Api.Status} status @param {(seat: number) => boolean} isHere */
export async function consentTo(action, status, isHere) {
  if (typeof action !== "string") return true;
  const price = action.match(/ for (\d+)/)?.[1] ?? "";
  const choice = status.choices.find(
    ({ text, template }) => text === action || template?.replace("{price}", price) === action,
  );
  if (!choice) return true;
  if (choice.verb === "bankrupt") {
    const question = `${status.acting?.player}, declare bankruptcy? You lose all that you hold, and leave the game.`;
    return ask(question, "Go bankrupt");
  }
  for (const [seat, { name }] of status.players.entries()) {
    const asked = choice.consent?.includes(name) && isHere(seat);
    if (asked && !(await askConsent(name, choice, price))) return false;
  }
  return true;
}
