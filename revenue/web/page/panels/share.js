// Passing the board on, as a link and as a QR code, and taking one that arrives.

import { board, pins } from "../core/board.js";
import { button, h, picture } from "../core/dom.js";
import { call, query, Refusal } from "../core/engine.js";
import { BadLink, linkTo, readLink } from "../core/link.js";
import { capitalised } from "../core/names.js";
import { attempt, goTo, notify, openSheet, waiting } from "../core/shell.js";
import { addBoard, openItem, subject } from "../core/subject.js";

const SHARED = "Shared link: ";
const LONGEST_SOURCE = 100; // characters

export function shareBoard() {
  const { key, name, edited, whatIfs, changedAt } = subject();
  const origin = [name.replace(SHARED, ""), board.moment?.about.round].filter(Boolean).join(", ");
  const content = {
    position: board.position,
    from: origin.slice(0, LONGEST_SOURCE),
    edited: edited || whatIfs.length > 0,
    pins: pins(),
    guessed: board.guessed,
  };
  return attempt(async () => {
    const link = await linkTo(content);
    const stands = () => openItem()?.key === key && board.changedAt === changedAt;
    openSheet("Share the board", () => (stands() ? offer(link) : null));
  });
}

/** @param {string} link */
function offer(link) {
  const code = query("qr", { text: link });
  const copy = () =>
    Promise.resolve()
      .then(() => navigator.clipboard.writeText(link))
      .then(
        () => notify("The link is copied."),
        () => notify("This browser does not let the page copy. Select the link and copy it."),
      );
  // Closing the phone's own dialog is no failure.
  const send = () => navigator.share({ url: link }).catch(() => {});
  const onfocus = (/** @type {FieldEvent} */ event) => event.target.select();
  const local = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  return [
    code.value ? h("div.qr", picture(code.value.svg)) : waiting(code, "Drawing the code…"),
    h(
      "div.bar",
      h("input", { readonly: true, value: link, "aria-label": "Link", onfocus }),
      button("Copy", copy),
      "share" in navigator && button("Send", send),
    ),
    h("p.note", "The link holds the board itself, as it is now, and its pins."),
    local &&
      h(
        "p.caution",
        "This address opens only on this computer. On another, paste the link into the page there.",
      ),
  ];
}

/** @param {string} text */
export function takeLink(text) {
  return attempt(async () => {
    try {
      const { position, from, edited, pins = [], guessed } = await readLink(text);
      const options = { label: "Opening the link…", lane: "open" };
      const checked = await call("open", new Blob([JSON.stringify({ position })]), options);
      const { company } = checked.position;
      const pinned = company && pins.length ? { [company]: pins } : {};
      // The engine refuses pins that are no routes.
      if (pins.length)
        await call("best", { position: checked.position, pins, time_limit: 0 }, options);
      const origin = typeof from === "string" ? from.slice(0, LONGEST_SOURCE) : "a board";
      const name = SHARED + origin;
      addBoard(checked.position, { name, edited: edited === true, pinned, guessed });
      goTo("run");
    } catch (error) {
      if (!(error instanceof BadLink || error instanceof Refusal)) throw error;
      const cause =
        error instanceof Refusal
          ? `its board is wrong. ${capitalised(error.message)}`
          : error.message;
      const close = { label: "Close", run: () => {} };
      notify(`The link cannot be opened: ${cause}.`, close);
    }
  });
}
