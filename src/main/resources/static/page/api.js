import { askForKey, currentKey } from "./key.js";

/**
 * Calls the service and resolves to its JSON. An error carries the problem's `detail` and `code`.
 * Parameters with no value are left out, since the service refuses empty ones.
 */
export async function call(method, path, parameters = {}, options = {}) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value));
  for (;;) {
    const key = currentKey();
    const { status, response } = await send(method, `${path}?${query}`, key, options);
    if (status < 300) return response;
    const reason = keyProblem(response?.code, key);
    if (!reason || (key === currentKey() && !(await askForKey(reason)))) {
      const detail = response?.detail ?? `The service answered with status ${status}.`;
      throw Object.assign(new Error(detail), { code: response?.code });
    }
  }
}

function keyProblem(code, key) {
  if (code === "write_key_required") return "Your key may only read. This needs a write key.";
  if (code !== "key_required") return null;
  return key ? "The service does not know that key." : "This service needs a key.";
}

// XMLHttpRequest, because fetch cannot tell how far an upload has come.
function send(method, url, key, { json, form, signal, onProgress }) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const request = new XMLHttpRequest();
    request.open(method, url);
    request.responseType = "json";
    if (key) request.setRequestHeader("Authorization", `Bearer ${key}`);
    if (json) request.setRequestHeader("Content-Type", "application/json");
    if (onProgress) request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    request.onload = () => resolve(request);
    request.onerror = () => reject(new Error("The service cannot be reached."));
    request.onabort = () => reject(new DOMException("Cancelled", "AbortError"));
    signal?.addEventListener("abort", () => request.abort());
    request.send(json ? JSON.stringify(json) : form);
  });
}
