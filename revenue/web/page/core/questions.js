// The question that a served game puts to this device's seats, for as long as it is open.

import { consentQuestion } from "./consent.js";
import { listed } from "./names.js";
import { ask, shell } from "./shell.js";

/** @type {{id: string, content: Content} | null} */
let shown = null;

/** @param {Api.Devices | undefined} devices @param {(id: string, agree: boolean) => unknown} answer */
export async function putQuestion(devices, answer) {
  const seats = devices?.question?.waiting.filter((seat) => devices.answers.includes(seat)) ?? [];
  const question = seats.length ? devices?.question : null;
  if (question?.id === shown?.id) return;
  const closed = shell.questions.find(({ content }) => content === shown?.content);
  shown = null;
  closed?.answer(false);
  if (!question) return;
  const names = listed(seats.map((seat) => devices?.seats[seat].name ?? ""));
  const own = { id: question.id, content: consentQuestion(names, question) };
  shown = own;
  const agree = await ask(own.content, "Agree", "Refuse");
  if (shown !== own) return;
  await answer(question.id, agree);
  if (shown === own) shown = null; // if the answer did not arrive, the next look asks again
}
