// Waiting for the screen.

const LONGEST_FRAME = 100; // milliseconds; a tab that is hidden meanwhile paints none
const HANDING_OVER = 8; // for the browser's other threads to put a frame on screen

/** Resolves once what has been drawn so far is painted. @returns {Promise<void>} */
export function painted() {
  if (document.hidden) return Promise.resolve();
  return new Promise((resolve) => {
    const late = setTimeout(resolve, LONGEST_FRAME);
    requestAnimationFrame(() => {
      clearTimeout(late);
      setTimeout(resolve, HANDING_OVER);
    });
  });
}
