// Lets the bots move while their game is on show at its latest move.

import { askConsent } from "../core/consent.js";
import { button, h } from "../core/dom.js";
import { advance, alone, moving } from "../core/match.js";
import { capitalised } from "../core/names.js";
import { devicesNow, isInFile, served } from "../core/served.js";
import { onceShown, shell, viewName } from "../core/shell.js";
import { slice } from "../core/store.js";
import { isLive, openItem, subject } from "../core/subject.js";

const PAUSE = 100; // milliseconds before each turn, so that people can follow

/** The game in which a bot could not move, and why. */
const stalled = slice("stalled", { game: /** @type {string | null} */ (null), cause: "" });
let timer = 0;
let lastTurn = "";

/** @param {Api.Status} status */
export const botIsUp = (status) =>
  isLive() && Boolean(status.acting && subject().bots[status.acting.seat]);

/** For the view of a bot's turn, which also sets the bot going. @param {Api.Moment} now */
export function botTurn({ status }) {
  const { game = "" } = subject();
  if (stalled.game === game) {
    const again = button("Let the bot try again", () => stalled.set({ game: null }));
    return h("div.failure", { role: "alert" }, h("p", stalled.cause), again);
  }
  if (devicesNow()?.question || (isInFile() && (served.failures || served.file?.error)))
    return h("p.note", "The bot waits.");
  // All of one company's turn, or the bids for one minor, follow without a pause.
  const turn = status.auction?.minor ?? status.acting?.company ?? "";
  onceShown(() => {
    if (timer || moving.now) return;
    const go = () => {
      timer = 0;
      const free = !moving.now && !shell.questions.length && !shell.attempts;
      const wanted = viewName() === "play" && moving.shown?.game === game && botIsUp(status);
      if (free && wanted && subject().game === game) {
        lastTurn = turn;
        alone(() => botMove(game));
      } else if (free) stalled.set({ game: null }); // draw again, for the game as it is now
    };
    timer = setTimeout(go, turn === lastTurn ? 0 : PAUSE);
  });
  return h("p.note", "The bot is thinking…");
}

/** @param {string} game */
async function botMove(game) {
  /** @type {boolean[]} */
  const answers = [];
  try {
    while (openItem()?.game === game) {
      const question = (await advance({ bot_move: true, answers }))?.question;
      if (!question) return;
      answers.push(await askConsent(question.player, question.choice));
    }
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    stalled.set({ game, cause: capitalised(error.message) });
  }
}
