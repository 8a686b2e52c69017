// Who is at this device in a served game, how others join, and what the device waits for.

import { button, h, picture, toggle } from "../core/dom.js";
import { query } from "../core/engine.js";
import { facts } from "../core/facts.js";
import { labels } from "../core/labels.js";
import { listed } from "../core/names.js";
import {
  answerQuestion,
  changeFile,
  devicesNow,
  isInFile,
  playsHere,
  served,
} from "../core/served.js";
import { ask, attempt, notify, openSheet, waiting } from "../core/shell.js";
import { begin, isLive, subject } from "../core/subject.js";
import { rescue } from "./safekeeping.js";

const SMALL = { class: "small" };

/** The link by which this device has come, unless it is the server's own machine. */
const ownLink = () => facts.links.find((link) => link.startsWith(`${location.origin}/`));

/** @param {Api.Devices} devices @param {number[]} seats */
const namesOf = (devices, seats) => listed(seats.map((seat) => devices.seats[seat].name));

export const onlyWatches = () => devicesNow()?.role === "watch";

/** @param {Api.Devices} devices */
function roleText(devices) {
  if (devices.role === "score") return "This device keeps the score for all.";
  if (!devices.plays.length) return "This device watches.";
  const all = devices.plays.length === devices.seats.length;
  return `This device plays ${all ? "every seat" : namesOf(devices, devices.plays)}.`;
}

/** @param {Omit<Api.SitRequest, "device" | "request">} role @param {string | null} [taken] by whom */
async function sit(role, taken) {
  const warning = "A device that is asleep or away has this place. Take it over? That one is told.";
  if (taken === "away" && !(await ask(warning, "Take it over"))) return;
  return attempt(() => changeFile("sit", { ...role, take_over: taken === "away" }));
}

/** @param {Api.Devices} devices */
function roleButtons({ seats, role, scorer }) {
  const own = seats.flatMap(({ taken }, seat) => (taken === "here" ? seat : []));
  /** @param {string} label @param {Api.Seat["taken"]} taken @param {() => unknown} press */
  const place = (label, taken, press) => {
    const note = taken && { here: "", elsewhere: "taken", away: "taken, away" }[taken];
    const attributes = { "aria-label": label, disabled: taken === "elsewhere", class: "name" };
    return toggle([label, note && h("small", note)], taken === "here", press, attributes);
  };
  const people = seats.map(({ name, taken }, seat) => {
    const wanted = taken === "here" ? own.filter((other) => other !== seat) : [...own, seat];
    return !subject().bots[seat] && place(name, taken, () => sit({ seats: wanted }, taken));
  });
  return [
    h("div.row", people),
    h(
      "div.row",
      toggle("Only watch", role === "watch", () => sit({ watch: role !== "watch" })),
      place("Keep the score for all", scorer, () => sit({ score: role !== "score" }, scorer)),
    ),
  ];
}

function invitation() {
  if (!facts.links.length)
    return h("p.note", "To let phones join, start 18eu serve with --host 0.0.0.0.");
  const link = (ownLink() ?? facts.links[0]) + (labels.box ? "#labels=box" : "");
  const code = query("qr", { text: link });
  return [
    h("h3", "Scan this to join the game"),
    code.value ? h("div.qr", picture(code.value.svg)) : waiting(code, "Drawing the code…"),
    h("p.note.name", link),
    h("p.note", "Whoever has this link can take a free seat."),
  ];
}

function seatsSheet() {
  const devices = devicesNow();
  return devices ? [h("p.name", roleText(devices)), roleButtons(devices), invitation()] : null;
}

/** @param {string} label */
export const seatsButton = (label, attributes = {}) =>
  devicesNow() && button(label, () => openSheet("Seats and phones", seatsSheet), attributes);

/** Above the turn. A device that has nobody to share the game with is not bothered. */
export function devicesBar() {
  const devices = devicesNow();
  if (!devices) return null;
  const { role, scorer, seats } = devices;
  if (!(facts.links.length || role || scorer || seats.some(({ taken }) => taken))) return null;
  const more = seatsButton(role || ownLink() ? "Seats" : "Invite phones", SMALL);
  return h(
    "div.stack",
    { key: "devices" },
    h("div.bar", h("p.note.name", roleText(devices)), more),
    !role && ownLink() && [h("h3", "Who are you?"), roleButtons(devices)],
  );
}

/** @param {Api.Devices} devices @param {number[]} awaited */
function whereabouts({ seats, scorer, has_stand_in: standIn }, awaited) {
  return awaited.map((seat) => {
    const { name, taken } = seats[seat];
    if (taken === "away") return ` ${name}'s device is asleep or away.`;
    return !(taken || scorer || standIn) && ` Nobody has taken ${name}'s seat.`;
  });
}

/** What stands in for the controls while another device is to move. @param {Api.Status} status */
export function othersTurn({ acting }) {
  const devices = devicesNow();
  if (!devices || !isLive() || !acting || playsHere(acting.seat)) return null;
  return h("p.remark", `Waiting for ${acting.player}.`, whereabouts(devices, [acting.seat]));
}

/** One look that fails is no trouble yet: a phone that wakes needs a moment for its network. */
const trouble = () => (served.failures > 1 ? served.trouble : served.file?.error);

export function savedNote() {
  const where = isInFile() ? `to ${served.file?.name}` : "in this browser";
  return !(isInFile() && trouble()) && h("p.note.name", `Every move is saved ${where}.`);
}

function goOnInBrowser() {
  const { name, game, about, bots } = subject();
  begin({ name: `${name}, in this browser`, game, about, bots, own: true });
  const engine = " Its moves need 18eu serve to run at this address, with or without the file.";
  notify(`This browser now keeps a game of its own.${served.failures ? engine : ""}`);
}

/** Over every view: that the file cannot be reached, or the question that the game waits for. */
export function servedBanner() {
  const [devices, cause] = [devicesNow(), trouble()];
  if (isInFile() && cause) {
    const text = `No move can be made or saved: ${cause}. The game goes on here once it is back.`;
    const ways = h("div.row", button("Go on in this browser", goOnInBrowser, SMALL), rescue());
    return h("div", { key: "trouble" }, h("p", text), ways);
  }
  const question = devices?.question;
  if (!devices || !question) return null;
  const awaited = `Waiting for ${namesOf(devices, question.waiting)} to agree.`;
  return h(
    "div",
    { key: "question" },
    h("p.name", `${question.request} `, h("b", awaited), whereabouts(devices, question.waiting)),
    question.own && button("Withdraw", () => answerQuestion(question.id, false), SMALL),
  );
}
