// Sets the engine going while a finger or a pointer is still on its way to a click.

import { board } from "./board.js";
import { inAdvance, query } from "./engine.js";
import { presentView } from "./shell.js";
import { isTrying, request, subject, supposing } from "./subject.js";

/** Ask what the view would wait for after `put` with these. Answers are found by their requests, so a
 * wrong guess is only wasted. @param {Api.WhatIf[]} whatIfs
 * @param {(position: Position, guessed: Record<string, number[]>) => unknown} alter */
export function foresee(whatIfs, alter) {
  const ahead = presentView()?.ahead;
  if (!ahead) return;
  if (isTrying()) {
    supposing({ whatIfs: [...subject().whatIfs, ...whatIfs] }, () =>
      inAdvance(() => [query("subject", request()), ahead()]),
    );
  } else {
    const position = structuredClone(board.position);
    alter(position, {});
    supposing({ position }, () => inAdvance(ahead));
  }
}
