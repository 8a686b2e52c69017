// Talks to the server, which alone knows the rules. See docs/web-api.md.

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** GET without a body; a file goes as it is, and anything else as JSON. */
export async function call(route, body) {
  const options = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: body instanceof Blob ? body : JSON.stringify(body),
  };
  const response = await fetch(`api/${route}`, options).catch(() => {
    throw new Refusal("The server does not answer. Is 18eu serve still running?");
  });
  const data = await response.json().catch(() => ({ error: "The server has failed." }));
  if (!response.ok) throw new Refusal(data.error, response.status);
  return data;
}

let newest = 0;

/** Returns a test that holds until the next ticket is drawn, so a late answer can be dropped. */
export function ticket() {
  const mine = ++newest;
  return () => mine === newest;
}
