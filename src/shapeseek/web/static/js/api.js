// Calls to the server. The token stays in this origin's storage and travels in a header only.

const TOKEN_KEY = "shapeseek.token";

export const LOCKED_OUT =
  "The last link no longer works. Each start of the server makes a new one.";

export class ApiError extends Error {
  constructor(status, message, more) {
    super(message);
    Object.assign(this, { status }, more);
  }
}

export const storedToken = () => localStorage.getItem(TOKEN_KEY);

/** The token in a printed link, if it has one. */
export const tokenIn = (link) =>
  new URLSearchParams(link.match(/[#?](token=[^#]+)/)?.[1]).get("token");

export const tokenInAddress = () => tokenIn(location.href);

/** Keep a token if the server takes it. Resolves with the state of indexing, or null if it does not. */
export async function tryToken(text) {
  // A header cannot carry the spaces and stray characters that copying may bring along.
  const token = text.replace(/[^!-~]/g, "");
  const response = await send("index", { token });
  if (response.status === 401) return null;
  localStorage.setItem(TOKEN_KEY, token);
  return response.ok ? response.json() : { state: "idle" };
}

async function send(path, { query = {}, files, method, signal, token = storedToken() } = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  const body = files && new FormData();
  for (const file of files ?? []) body.append("files", file);
  try {
    return await fetch(`api/${path}?${new URLSearchParams(given)}`, {
      method: method ?? (files ? "POST" : "GET"),
      headers: { Authorization: `Bearer ${token}` },
      body,
      signal,
    });
  } catch (error) {
    if (signal?.aborted) throw error;
    await Promise.all((files ?? []).map(checkUnchanged));
    throw new ApiError(0, "The server does not answer. Is shapeseek serve still running?");
  }
}

/** A browser refuses to read a file that has changed since it was chosen. */
const checkUnchanged = (file) =>
  file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => {
      const message = `${file.name} has changed or gone since you chose it. Choose it again.`;
      throw new ApiError(0, message, { isAboutUpload: true });
    });

async function request(path, options = {}) {
  const response = await send(path, options);
  const { ok, status } = response;
  if (ok) return response;
  if (status === 401) {
    dispatchEvent(new Event("shapeseek:locked"));
    throw new ApiError(status, LOCKED_OUT);
  }
  const { detail, several_models: isSeveral } = await response.json().catch(() => ({}));
  const isAboutUpload = Boolean(options.files) && [413, 422].includes(status);
  throw new ApiError(status, detail ?? `The server answered ${status}.`, {
    isSeveral,
    isAboutUpload,
  });
}

export const json = async (path, options) => (await request(path, options)).json();
export const blob = async (path, options) => (await request(path, options)).blob();

/** Hand some bytes to the browser as a download. */
export function save(content, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Save an answer, under the server's name if it gives one. A plain link could not send the token. */
export async function download(path, name, options) {
  const response = await request(path, options);
  const given = response.headers.get("Content-Disposition")?.split("utf-8''")[1];
  save(await response.blob(), given ? decodeURIComponent(given) : name);
}

/** Report a background job's state to `onState` until it ends, and return its last state. */
export async function follow(path, options, onState) {
  for (let wait = 100; ; wait = Math.min(2 * wait, 600)) {
    const job = await json(path, options);
    await onState(job);
    if (job.state !== "running") return job;
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
}
