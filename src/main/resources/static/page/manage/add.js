// Adding documents: picked files, a picked or dropped folder, a path, or the samples.
import { go, question } from "../core/address.js";
import { call } from "../core/api.js";
import { html, redraw } from "../core/draw.js";
import { button, changing, plural, problem, submitting } from "../core/parts.js";
import { messageOf } from "../core/refusal.js";
import { canWrite, watch } from "../core/service.js";
import { Action } from "../core/work.js";
import { howToRead, isTable, withDistinctNames } from "./choices.js";
import { filesIn } from "./dropped.js";
import { readingForm, readingOptions } from "./reading.js";
import { noteUnderWay, withoutReplacingUnasked } from "./replacing.js";

/** @import {Parameters} from "../core/types.js" @import {NamedFile} from "./dropped.js" */

export const SAMPLES = [
  "MapReduce is simple",
  "MapReduce is powerfull is simple",
  "Hello MapReduce bye MapReduce",
];

// What the service passes over in a folder that it reads itself.
const BOOKKEEPING =
  /\/(\.git|__MACOSX|_temporary)\/|\/(\.DS_Store|_SUCCESS|[^/]*\.(crc|_COPYING_))$/;

/** @type {Set<{label: string, share: number, cancelling: AbortController}>} */
const uploads = new Set();
const adding = new Action();
let isDragging = false;

export const addPanel = () =>
  html`<section aria-labelledby="add-heading" tabindex="-1">
    <h2 id="add-heading">Add documents</h2>
    <div id="drop-zone" class=${isDragging ? "active" : ""}>
      <p>Drop files or a folder here</p>
      ${button("Choose files", () => document.getElementById("files")?.click(), "primary")}
      ${button("Choose a folder", () => document.getElementById("folder")?.click())}
      <input id="files" type="file" multiple hidden @change=${changing(picked)} />
      <input id="folder" type="file" webkitdirectory hidden @change=${changing(picked)} />
    </div>
    <form id="import" @submit=${submitting(importPath)} @input=${forgetError}>
      <label for="path">Or a path that the service can read</label>
      <div class="row">
        <input id="path" name="path" required dir="ltr" spellcheck="false" placeholder="hdfs://nn/logs/2026-*" />
        <button>Import</button>
      </div>
    </form>
    ${readingForm()}
  </section>`;

export const addingNotices = () =>
  html`${[...uploads].map(
    ({ label, share, cancelling }) =>
      html`<div class="upload row">
        <span>${label}</span><progress aria-label=${label} value=${share}></progress>${button("Cancel", () => cancelling.abort())}
      </div>`,
  )}
  ${problem(adding.error, "add-error")}`;

function forgetError() {
  adding.error = "";
  redraw();
}

export const addSamples = () =>
  adding.run(async () => {
    const documents = SAMPLES.map((text, number) => ({ id: `${number}.txt`, text }));
    const job = await call(
      "POST",
      "documents",
      { index: question().index, wait: true },
      { json: { documents } },
    );
    go({ view: "lookup", q: "MapReduce" });
    await watch(job);
  });

/** The box is emptied, so that a second click cannot send it again. @param {Record<string, string>} values @param {HTMLFormElement} form */
const importPath = ({ path }, form) =>
  adding.run(async () => {
    const { index } = question();
    const paths = [path.trim()];
    const ofTables = await howToRead(paths.filter(isTable));
    if (!ofTables) return;
    const job = await call(
      "POST",
      "documents",
      { index, ...readingOptions(), ...ofTables },
      { json: { paths } },
    );
    form.reset();
    void watch(job);
  });

/** @param {HTMLInputElement} input */
function picked(input) {
  const files = [...(input.files ?? [])];
  input.value = "";
  void upload(Promise.resolve(files.map((file) => [file.webkitRelativePath || file.name, file])));
}

/** Several may be under way at once. @param {Promise<NamedFile[]>} finding */
async function upload(finding) {
  const { index } = question();
  // Records are named by their lines, since the events of a log and the rows of two tables may well share an "id".
  const reading = { index, idField: "none", ...readingOptions() };
  forgetError();
  try {
    const found = (await finding).filter(([name]) => !BOOKKEEPING.test(name));
    if (found.length === 0) throw new Error("That folder holds no files.");
    const distinct = await withDistinctNames(found);
    if (!distinct) return;
    const ofTables = await howToRead(distinct.map(([name]) => name).filter(isTable));
    // This question comes last, because its answer may remove documents.
    const files = ofTables && (await withoutReplacingUnasked(index, distinct));
    if (!files) return;
    const tables = files.filter(([name]) => isTable(name));
    // The options of a request hold for all its files.
    await send(
      files.filter(([name]) => !isTable(name)),
      reading,
    );
    await send(tables, { ...reading, ...ofTables });
  } catch (error) {
    const message = messageOf(error);
    adding.error = message && `An upload to ${index} failed. ${message}`;
    redraw();
  }
}

/** @param {NamedFile[]} files @param {Parameters} parameters */
async function send(files, parameters) {
  if (files.length === 0) return;
  const form = new FormData();
  for (const [name, file] of files) form.append("files", file, name);
  const state = {
    label: `Uploading ${plural(files.length, "file")}`,
    share: 0,
    cancelling: new AbortController(),
  };
  /** @param {number} share */
  const onProgress = (share) => {
    state.share = share;
    redraw();
  };
  uploads.add(state);
  redraw();
  try {
    const accepted = call("POST", "documents", parameters, {
      form,
      signal: state.cancelling.signal,
      onProgress,
    });
    noteUnderWay(files, accepted);
    void watch(await accepted);
  } finally {
    uploads.delete(state);
  }
}

// The whole window takes drops: a near miss would make the browser open the file instead.
for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (!canWrite()) return;
    isDragging = type === "dragover";
    if (type === "drop")
      void upload(
        filesIn([...event.dataTransfer.items].flatMap((item) => item.webkitGetAsEntry() ?? [])),
      );
    redraw();
  });
}

window.addEventListener("beforeunload", (event) => {
  if (uploads.size > 0) event.preventDefault();
});
