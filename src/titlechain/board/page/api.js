// Calls to the board's JSON API.

import { route } from "./state.js";

let pending = 0;

async function call(url, options, quiet) {
  if (!quiet) document.body.classList.toggle("busy", ++pending > 0);
  try {
    const response = await fetch(url, options).catch(() => {
      throw new Error("The board is not running. Start it again; everything recorded is saved.");
    });
    const body = await response.json();
    if (response.ok) return body;
    const { message, cause, next_step: nextStep } = body.error;
    const text = cause ? `${cause[0].toUpperCase()}${cause.slice(1)}. ${nextStep}` : message;
    throw Object.assign(new Error(text), { status: response.status });
  } finally {
    if (!quiet) document.body.classList.toggle("busy", --pending > 0);
  }
}

export const get = (url) => call(url);
export const poll = (url) => call(url, undefined, true);
export const postForm = (url, body) => call(url, { method: "POST", body });
export const post = (url, body) =>
  call(url, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });

export const fileUrl = (path) => `/api/files/${encodeURIComponent(route().file)}/${path}`;

export function tractUrl(path = "", query = {}) {
  const { record, part = 0, as_of = "" } = route();
  const parameters = new URLSearchParams({ part, as_of, ...query });
  return fileUrl(`records/${encodeURIComponent(record)}${path}?${parameters}`);
}
