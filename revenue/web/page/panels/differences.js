// Where a run that was played and the best run differ.

import { listed, placeName } from "../core/names.js";
import { hexesOf, pullmanOf, stopsOf } from "./run-view.js";

/** What `mine` has more of than `theirs`. @param {string[]} mine @param {string[]} theirs */
function beyond(mine, theirs) {
  const left = [...theirs];
  return mine.filter((each) => !left.includes(each) || !left.splice(left.indexOf(each), 1));
}

/** The hexes of one run's track and Pullman that the other has not. @param {Api.Items | null} items @param {Api.Items | null} other */
export function differenceMarks(items, other) {
  if (!items || !other) return [];
  const hexes = [hexesOf, pullmanOf].flatMap((part) => beyond(part(items), part(other)));
  return [...new Set(hexes)].map((hex) => ({ hex, kind: "differs" }));
}

/** @param {Api.Items | null} played @param {Api.Items | null} best the items of each run */
export function differenceText(played, best) {
  if (!played) return "";
  const names = (/** @type {string[]} */ hexes) => listed([...new Set(hexes)].map(placeName));
  const gained = names(beyond(stopsOf(best), stopsOf(played)));
  const dropped = names(beyond(stopsOf(played), stopsOf(best)));
  const [doubled, before] = [names(pullmanOf(best)), names(pullmanOf(played))];
  const pullman =
    doubled !== before && `doubles ${doubled || "nothing"} instead of ${before || "nothing"}`;
  if (!gained && !dropped) {
    return pullman
      ? `Only the Pullman differs: the best run ${pullman}.`
      : "The best run joins the same stops in another way.";
  }
  const parts = [gained && `adds ${gained}`, dropped && `leaves out ${dropped}`, pullman];
  return `The best run ${parts.filter(Boolean).join("; it ")}.`;
}
