// Calls to the server. The token stays in this origin's storage and travels in a header only.

const TOKEN_KEY = "shapeseek.token";

export class ApiError extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export const hasToken = () => localStorage.getItem(TOKEN_KEY) !== null;

/** Keep a token, given bare or as the whole printed link. */
export function rememberToken(text) {
  const inLink = text.match(/[#?]token=([^&#]+)/);
  const token = inLink ? decodeURIComponent(inLink[1]) : text;
  // A header cannot carry the spaces and stray characters that copying may bring along.
  localStorage.setItem(TOKEN_KEY, token.replace(/[^!-~]/g, ""));
}

/** Take the token out of the address, so that no bookmark or shared link carries it. */
export function takeTokenFromAddress() {
  if (!/[#?]token=[^&#]/.test(location.href)) return false;
  rememberToken(location.href);
  history.replaceState(null, "", `${location.pathname}#/`);
  return true;
}

async function request(path, { query = {}, files, method, signal } = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  const body = files && new FormData();
  for (const file of files ?? []) body.append("files", file);
  let response;
  try {
    response = await fetch(`api/${path}?${new URLSearchParams(given)}`, {
      method: method ?? (files ? "POST" : "GET"),
      headers: { Authorization: `Bearer ${localStorage.getItem(TOKEN_KEY)}` },
      body,
      signal,
    });
  } catch (error) {
    if (signal?.aborted) throw error;
    throw new ApiError(0, "The server does not answer. Is shapeseek serve still running?");
  }
  if (response.ok) return response;
  if (response.status === 401) dispatchEvent(new Event("shapeseek:locked"));
  const { detail } = await response.json().catch(() => ({}));
  throw new ApiError(response.status, detail ?? `The server answered ${response.status}.`);
}

export const json = async (path, options) => (await request(path, options)).json();
export const blob = async (path, options) => (await request(path, options)).blob();

/** Hand an answer to the browser as a download. A plain link could not send the token. */
export async function download(path, name, options) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await blob(path, options));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Report a background job's state to `onState` until it ends, and return its last state. */
export async function follow(path, options, onState) {
  for (let wait = 100; ; wait = Math.min(2 * wait, 600)) {
    const job = await json(path, options);
    onState(job);
    if (job.state !== "running") return job;
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
}
