// Calls to the service. The API key is asked for when one is wanted, and kept until the tab closes.
import { encode } from "./address.js";
import { prompt } from "./dialogs.js";
import { html, redraw } from "./draw.js";
import { Refusal } from "./refusal.js";

/**
 * @import {Parameters} from "./types.js"
 * @typedef {{json?: unknown, form?: FormData, signal?: AbortSignal, asFile?: boolean,
 *   onProgress?: (share: number) => void}} Options
 */

const STORED_AS = "termdex-key";

/** Requests that are refused together share one dialog. @type {Promise<boolean> | null} */
let asking = null;

/** Tells of each key that the service has accepted. */
export const keys = new EventTarget();

let serviceIsAheadBy = 0;

/** The time by the service's clock, to about a second. The browser's own may be wrong. */
export const serviceNow = () => Date.now() + serviceIsAheadBy;

export const currentKey = () => sessionStorage.getItem(STORED_AS);

export function forgetKey() {
  sessionStorage.removeItem(STORED_AS);
  // Nothing that the key has shown may stay on the screen.
  location.reload();
}

/** Resolves to whether a key was given. @param {string} reason */
export function askForKey(reason) {
  asking ??= prompt({
    title: "API key",
    button: "Use this key",
    body: () => html`<p id="key-reason" class="muted">${reason}</p>
      <label>Key <input id="key" name="key" type="password" required pattern="\\s*[!-~]+\\s*" autocomplete="off" /></label>`,
    action: ({ key }) => useKey(key.trim()),
  }).finally(() => {
    asking = null;
    redraw();
  });
  return asking;
}

/** Tries a key first, so that a mistyped one does not replace one that works. @param {string} key */
async function useKey(key) {
  const { status } = await send("GET", "indexes?limit=1", key, {});
  if (status === 401) throw new Error("The service does not know that key.");
  sessionStorage.setItem(STORED_AS, key);
  keys.dispatchEvent(new Event("accepted"));
}

/**
 * Resolves to the service's answer, or fails with a {@link Refusal}.
 *
 * @param {string} method
 * @param {string} path
 * @param {Parameters} parameters
 * @param {Options} options
 * @returns {Promise<any>}
 */
export async function call(method, path, parameters = {}, options = {}) {
  for (;;) {
    const key = currentKey();
    const { status, response } = await send(method, `${path}?${encode(parameters)}`, key, options);
    if (status < 300) return response;
    const problem =
      response instanceof Blob ? await new Response(response).json().catch(() => null) : response;
    const reason = keyProblem(problem?.code, key);
    if (!reason || (key === currentKey() && !(await askForKey(reason)))) {
      throw new Refusal(
        problem?.code ?? "",
        problem?.detail ?? `The service answered with status ${status}.`,
      );
    }
  }
}

/** @param {string | undefined} code @param {string | null} key */
function keyProblem(code, key) {
  if (code === "write_key_required") return "Your key may only read. This needs a write key.";
  if (code !== "key_required") return null;
  return key ? "The service does not know that key." : "This service needs a key.";
}

/**
 * It uses XMLHttpRequest, because fetch cannot tell how far an upload has come.
 *
 * @param {string} method @param {string} url @param {string | null} key @param {Options} options
 * @returns {Promise<XMLHttpRequest>}
 */
function send(method, url, key, { json, form, signal, asFile, onProgress }) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const request = new XMLHttpRequest();
    request.open(method, url);
    request.responseType = asFile ? "blob" : "json";
    if (key) request.setRequestHeader("Authorization", `Bearer ${key}`);
    if (json) request.setRequestHeader("Content-Type", "application/json");
    if (onProgress) request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    request.onload = () => {
      // The header is as old as the start of its reply, so only a short reply tells the time.
      if (url.startsWith("indexes?"))
        serviceIsAheadBy = Date.parse(request.getResponseHeader("Date") ?? "") - Date.now() || 0;
      resolve(request);
    };
    request.onerror = () => reject(new Refusal("unreachable", "The service cannot be reached."));
    request.onabort = () => reject(new DOMException("Cancelled", "AbortError"));
    signal?.addEventListener("abort", () => request.abort());
    request.send(json ? JSON.stringify(json) : form);
  });
}
