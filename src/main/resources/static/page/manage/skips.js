// What a job left out, and reading it again with an encoding for all files or for each.
import { fileOf } from "../ask/rows.js";
import { call } from "../core/api.js";
import { html, nothing, redraw, repeat } from "../core/draw.js";
import { button, loading, name, number, picker, plural, problem } from "../core/parts.js";
import { inWords } from "../core/refusal.js";
import { canWrite, isUnfinished, service, watch } from "../core/service.js";
import { Action, Answer } from "../core/work.js";
import { ENCODINGS } from "./reading.js";

/** @import {Job, Skip} from "../core/types.js" */

const AT_A_TIME = 20;

// Names go in the address of a request, which has a limit.
const NAMES_PER_RETRY = 20;

class Skips {
  /** @type {Answer<Skip[]>} */ all = new Answer();
  /** The files that later jobs have read. @type {Answer<Set<string>>} */ mended = new Answer();
  /** The encoding that was chosen for each file. @type {Map<string, string>} */ encodings =
    new Map();
  retrying = new Action();
  shown = AT_A_TIME;
  /** @type {boolean | undefined} */ isOpen;
}

/** @type {Map<string, Skips>} */
const byJob = new Map();

/** @param {Skip} skip */
const needsEncoding = ({ code, detail }) =>
  code === "undecodable" || (code === "binary" && detail.includes("UTF-16"));

/** @param {Skip} skip @param {unknown} [remedy] */
export const skipItem = (skip, remedy) =>
  html`<li>${name(skip.document)}<p>${inWords(skip)}</p>${remedy}</li>`;

/** @param {Job} job */
export function skipsOf(job) {
  const total = job.result?.skipped ?? job.skipped.length;
  const state = byJob.get(job.id) ?? new Skips();
  byJob.set(job.id, state);
  state.isOpen ??= total <= 3;
  load(job, state, total);
  const mended = state.mended.value ?? new Set();
  const listed = forPeople(state.all.value ?? job.skipped);
  const open = listed.filter(({ document }) => !mended.has(fileOf(document)));
  // A mended file stays at the end, since its encoding may have been chosen wrongly.
  const skips = [
    ...open,
    ...listed.filter((skip) => mended.has(skip.document) && needsEncoding(skip)),
  ];
  // A pass is tried again by running its mirror.
  const canRetry = canWrite() && !job.input.mirror && !state.all.isLoading;
  /** @param {Event} event */
  const onToggle = (event) => {
    state.isOpen = /** @type {HTMLDetailsElement} */ (event.target).open;
    redraw();
  };
  const more = () => {
    state.shown += AT_A_TIME;
    redraw();
  };
  /** @param {Skip} skip */
  const item = (skip) => {
    const choice = canRetry && needsEncoding(skip) ? encodingOf(skip, state) : nothing;
    return mended.has(skip.document)
      ? html`<li class="mended">${name(skip.document)}<p>Has been read since.</p>${choice}</li>`
      : skipItem(skip, choice);
  };
  return html`<details ?open=${state.isOpen} @toggle=${onToggle}>
    <summary>${number(total)} skipped${mended.size > 0 ? `, and ${plural(mended.size, "file")} read since` : ""}</summary>
    ${loading(state.all.isLoading)} ${canRetry ? encodingOfAll(open, state) : nothing}
    <ul class="skipped" tabindex="0">${repeat(skips.slice(0, state.shown), (skip) => `${skip.code} ${skip.document}`, item)}</ul>
    <div class="row">
      ${canRetry && (open.length > 0 || state.encodings.size > 0) ? retryButton(job, state) : nothing}
      ${skips.length > state.shown ? button("Show more", more) : nothing}
    </div>
    ${problem(state.all.error || state.mended.error || state.retrying.error)}
  </details>`;
}

/** @param {Job} job @param {Skips} state @param {number} total */
function load(job, state, total) {
  if (state.isOpen && total > job.skipped.length) {
    state.all.want(
      job.id,
      0,
      async (signal) =>
        (await call("GET", `jobs/${job.id}/skipped`, { limit: 10000 }, { signal })).skipped,
    );
  }
  const lastAdded = service.jobs.find(
    (each) => each.type === "add" && !each.input.mirror && !isUnfinished(each),
  );
  if (lastAdded && lastAdded.id > job.id && !job.input.mirror) {
    state.mended.want(
      job.id,
      lastAdded.id,
      async (signal) => new Set((await call("GET", `jobs/${job.id}/mended`, {}, { signal })).files),
    );
  }
}

/** Puts first the files that a choice of encoding would mend, each once however many lines it lost. @param {Skip[]} skips @returns {Skip[]} */
function forPeople(skips) {
  const files = new Map();
  const likeliestFirst = skips
    .filter(needsEncoding)
    .sort((one, other) => Number(!one.sample) - Number(!other.sample));
  for (const skip of likeliestFirst) {
    const document = fileOf(skip.document);
    if (!files.has(document)) files.set(document, { ...skip, document });
  }
  return [...files.values(), ...skips.filter((skip) => !needsEncoding(skip))];
}

/** @param {Skips} state @param {Skip[]} skips @param {string} encoding */
function choose({ encodings }, skips, encoding) {
  for (const { document } of skips) {
    if (encoding) encodings.set(document, encoding);
    else encodings.delete(document);
  }
  redraw();
}

/** It leaves out what only may be text, such as a picture. @param {Skip[]} open @param {Skips} state */
function encodingOfAll(open, state) {
  const texts = open.filter(({ code }) => code === "undecodable");
  if (texts.length < 2) return nothing;
  const chosen = new Set(texts.map(({ document }) => state.encodings.get(document)));
  const choices = [["", `One encoding for all ${number(texts.length)}…`], ...ENCODINGS];
  return picker(
    "Encoding of all",
    choices,
    (chosen.size === 1 && [...chosen][0]) || "",
    (encoding) => choose(state, texts, encoding),
  );
}

/** @param {Skip} skip @param {Skips} state */
function encodingOf(skip, state) {
  const encoding = state.encodings.get(skip.document) ?? "";
  return html`${picker(`Encoding of ${skip.document}`, [["", "Choose its encoding…"], ...ENCODINGS], encoding, (chosen) => choose(state, [skip], chosen))}
    ${skip.sample && encoding !== "auto" ? html`<samp dir="auto">${decode(skip.sample, encoding)}</samp>` : nothing}`;
}

/** @param {string} base64 @param {string} encoding */
const decode = (base64, encoding) =>
  new TextDecoder(encoding || "UTF-8").decode(
    Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)),
  );

/** @param {Job} job @param {Skips} state */
const retryButton = (job, state) =>
  button(
    state.encodings.size > 0
      ? `Read ${plural(state.encodings.size, "file")} again`
      : "Retry skipped",
    () => state.retrying.run(() => retry(job, state)),
  );

/** One retry reads all its files in one encoding, so each encoding gets its own. @param {Job} job @param {Skips} state */
async function retry(job, { encodings }) {
  if (encodings.size === 0) await watch(await call("POST", `jobs/${job.id}/retry`));
  while (encodings.size > 0) {
    const [charset] = encodings.values();
    const document = [...encodings.keys()]
      .filter((file) => encodings.get(file) === charset)
      .slice(0, NAMES_PER_RETRY);
    try {
      await watch(await call("POST", `jobs/${job.id}/retry`, { charset, document }));
    } finally {
      // A choice that was refused would otherwise be sent again with the next one.
      for (const file of document) encodings.delete(file);
    }
  }
}
