// Takes a request to the server. A bundle has the worker's transport in this file's place.

const LINES = "application/x-ndjson";

/** Whether a request that stays silent for long is to be given up. */
export const timed = true;

/**
 * Resolves to the route's `status` and `data`. A file goes as it is, and any other body as JSON.
 * `onProgress` gets {done, total, text}. Aborting `signal` stops the work.
 * @param {string} route @param {unknown} [body]
 * @param {{signal?: AbortSignal, onProgress?: (progress: Progress) => void}} [options]
 * @returns {Promise<{status: number, data: unknown}>}
 */
export async function send(route, body, { signal, onProgress } = {}) {
  const request = body !== undefined && {
    method: "POST",
    headers: { "Content-Type": "application/json", Accept: `application/json, ${LINES}` },
    body: body instanceof Blob ? body : JSON.stringify(body),
  };
  try {
    const response = await fetch(`api/${route}`, { ...request, signal });
    if (response.headers.get("content-type") === LINES && response.body)
      return await follow(response.body, onProgress);
    const text = await response.text();
    return { status: response.status, data: JSON.parse(text) };
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof SyntaxError)
      return { status: 500, data: { error: "The server has failed." } };
    throw new Error("The server does not answer. Is 18eu serve still running?");
  }
}

/** @param {NonNullable<Response["body"]>} body @param {(progress: Progress) => void} [onProgress] */
async function follow(body, onProgress) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (;;) {
    const { value, done } = await reader.read();
    if (done) throw new Error("cut short");
    const lines = (unread + value).split("\n");
    unread = lines.pop() ?? "";
    for (const line of lines) {
      const message = JSON.parse(line);
      if (!message.progress) return message;
      onProgress?.(message.progress);
    }
  }
}
