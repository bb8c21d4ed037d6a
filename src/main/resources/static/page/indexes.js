// The index picker, and the dialog that creates an index.
import { call } from "./api.js";
import { byId, onSubmit, plural, reportingTo } from "./dom.js";

const picker = byId("index");
let chosen = new URLSearchParams(location.hash.slice(1)).get("index") ?? "default";

export const currentIndex = () => chosen;

/** Reloads the list, and resolves to the chosen index, or to nothing if it does not exist yet. */
export async function refreshIndexes() {
  const { indexes, unreadable } = await call("GET", "indexes", { limit: 10000 });
  const readable = indexes.map((index) => index.name);
  const names = [...new Set(["default", chosen, ...readable, ...unreadable])].sort();
  // Replacing the options would close the list under someone who is choosing from it.
  if (names.join() !== [...picker.options].map((option) => option.value).join()) {
    picker.replaceChildren(...names.map((name) => new Option(name, name)));
  }
  picker.value = chosen;
  // Asking for an unreadable index by name fails with the reason.
  const index = unreadable.includes(chosen)
    ? await call("GET", `indexes/${encodeURIComponent(chosen)}`)
    : indexes.find(({ name }) => name === chosen);
  byId("index-summary").textContent = index ? summary(index) : "empty";
  return index;
}

function summary({ documentCount, tokenCount, analyzer }) {
  return `${plural(documentCount, "document")} · ${plural(tokenCount, "token")} · ${analyzer}`;
}

export function setUpIndexes(onChange) {
  const dialog = byId("index-dialog");
  const choose = (name) => {
    chosen = name;
    onChange();
  };
  picker.onchange = () => choose(picker.value);
  byId("new-index").onclick = () => dialog.showModal();
  byId("cancel-index").onclick = () => dialog.close();
  onSubmit(byId("index-form"), () =>
    reportingTo(byId("index-error"), async () => {
      const name = byId("index-name").value.trim();
      const json = { analyzer: byId("analyzer").value };
      await call("PUT", `indexes/${encodeURIComponent(name)}`, {}, { json });
      dialog.close();
      byId("index-form").reset();
      choose(name);
    }),
  );
}
