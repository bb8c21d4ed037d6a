// Two hosts' logs often have one name, so a file replaces another only if the person says so.
import { call } from "../core/api.js";
import { prompt } from "../core/dialogs.js";
import { html } from "../core/draw.js";
import { name } from "../core/parts.js";
import { indexNamed, isUnfinished, poll } from "../core/service.js";
import { readingOptions } from "./reading.js";

/** @import {Job, Parameters} from "../core/types.js" @import {NamedFile} from "./dropped.js" */

/** So many names fit into the address of one request. */
const NAMES_AT_ONCE = 10;

const JOB_POLL_MS = 500;

/** @typedef {{names: Set<string>, ended: Promise<unknown>}} Upload */

/** The index does not show these yet. @type {Set<Upload>} */
const underWay = new Set();

/** @param {NamedFile[]} files @param {Promise<Job>} accepted */
export function noteUnderWay(files, accepted) {
  /** @type {Upload} */
  const upload = {
    names: new Set(files.map(([file]) => file)),
    // The caller reports a failure.
    ended: Promise.allSettled([accepted.then(untilEnded)]).then(() => underWay.delete(upload)),
  };
  underWay.add(upload);
}

/** @param {Job} job */
async function untilEnded(job) {
  while (isUnfinished(job)) {
    await new Promise((resolve) => setTimeout(resolve, JOB_POLL_MS));
    job = await call("GET", `jobs/${job.id}`, {});
  }
  await poll();
}

/**
 * Resolves to the files as they are to be sent, or to null if the person cancels. To keep both, all
 * of them go in a numbered folder.
 *
 * @param {string} index @param {NamedFile[]} files @returns {Promise<NamedFile[] | null>}
 */
export async function withoutReplacingUnasked(index, files) {
  const mayBeComing = [...underWay].some(({ names }) => files.some(([file]) => names.has(file)));
  if (!mayBeComing && !(await hasAnyOf(index, files))) return files;
  await Promise.all([...underWay].map(({ ended }) => ended));
  if (mayBeComing && !(await hasAnyOf(index, files))) return files;
  let folder = 2;
  while (await wouldSelect(index, { sourcePrefix: sourceOf(`${folder}/`) })) folder++;
  let chosen = files;
  const isChosen = await prompt({
    title: "Already in the index",
    button: "Add",
    body: () => html`<p>The index has a file with ${files.length === 1 ? html`the name ${name(files[0][0])}` : "one of these names"}.</p>
      <label class="tick"><input type="radio" name="way" value="keep" checked /> Keep both, the new under ${folder}/</label>
      <label class="tick"><input type="radio" name="way" value="replace" /> Remove the old, and add the new</label>`,
    async action({ way }) {
      if (way === "keep") chosen = files.map(([wanted, file]) => [`${folder}/${wanted}`, file]);
      else if (!readingOptions().idField) await removeRecordsWithOwnIds(index, files);
    },
  });
  return isChosen ? chosen : null;
}

/** An upload replaces the older documents of its file, except records with ids of their own. @param {string} index @param {NamedFile[]} files */
async function removeRecordsWithOwnIds(index, files) {
  for (const [file] of files) {
    const source = sourceOf(file);
    if (!(await wouldSelect(index, { source }))) continue;
    /** @type {{documents: {id: string}[]}} */
    const { documents } = await call("GET", "documents", { index, sourcePrefix: source });
    if (documents.some(({ id }) => !id.startsWith(source)))
      await call("DELETE", "documents", { index, source });
  }
}

/** @param {string} file */
const sourceOf = (file) => (readingOptions().idPrefix ?? "") + file;

/** @param {string} index @param {NamedFile[]} files */
async function hasAnyOf(index, files) {
  if (!indexNamed(index)?.documentCount) return false;
  for (let first = 0; first < files.length; first += NAMES_AT_ONCE) {
    const source = files.slice(first, first + NAMES_AT_ONCE).map(([file]) => sourceOf(file));
    if (await wouldSelect(index, { source })) return true;
  }
  return false;
}

/** A dry run is the one request that takes whole names of files. @param {string} index @param {Parameters} selectors */
const wouldSelect = async (index, selectors) =>
  (await call("DELETE", "documents", { index, dryRun: true, ...selectors })).documentCount > 0;
