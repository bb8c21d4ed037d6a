// The API key. It is asked for when the service wants one, and kept until the tab closes.
import { byId } from "./dom.js";

const STORED_AS = "termdex-key";
const dialog = byId("key-dialog");
let answer = null;

export const currentKey = () => sessionStorage.getItem(STORED_AS);

/** Resolves to whether a key was given. Requests that are refused together share one dialog. */
export function askForKey(reason) {
  answer ??= new Promise((resolve) => {
    byId("change-key").hidden = false;
    byId("key-reason").textContent = reason;
    byId("key").value = "";
    dialog.returnValue = "";
    dialog.onclose = () => {
      const given = dialog.returnValue === "use";
      if (given) sessionStorage.setItem(STORED_AS, byId("key").value.trim());
      answer = null;
      resolve(given);
    };
    dialog.showModal();
  });
  return answer;
}

export function setUpKey(onChange) {
  byId("change-key").hidden = !currentKey();
  byId("change-key").onclick = async () => {
    if (await askForKey("It is kept until you close this tab.")) onChange();
  };
}
