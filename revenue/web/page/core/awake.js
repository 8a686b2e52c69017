// Keeps the screen on. A browser allows that only on https or localhost, and may always say no.

let wanted = false;
/** @type {Promise<WakeLockSentinel | void> | undefined} */
let lock;

function renew() {
  lock?.then((held) => held?.release());
  const may = wanted && document.visibilityState === "visible";
  lock = may ? navigator.wakeLock?.request("screen").catch(() => {}) : undefined;
}

/** @param {boolean} awake */
export function keepAwake(awake) {
  if (awake === wanted) return;
  wanted = awake;
  renew();
}

// A page that is hidden loses its lock.
document.addEventListener("visibilitychange", renew);
