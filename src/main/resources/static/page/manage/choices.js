// What to ask before files are added. Each question resolves to null if the person cancels.
import { call } from "../core/api.js";
import { prompt } from "../core/dialogs.js";
import { html } from "../core/draw.js";
import { name, plural } from "../core/parts.js";
import { indexNamed } from "../core/service.js";
import { readingOptions } from "./reading.js";

/** @import {Parameters} from "../core/types.js" @import {NamedFile} from "./dropped.js" */

/** So many names fit into the address of one request. */
const NAMES_AT_ONCE = 10;

/** @param {string} file */
export const isTable = (file) => /\.(csv|tsv|xlsx|xls|ods)(\.(gz|bz2|zst|xz))?$/i.test(file);

/**
 * Resolves to the options that these tables get beside the person's own.
 *
 * @param {string[]} tables @returns {Promise<Parameters | null>}
 */
export async function howToRead(tables) {
  const { unit, pattern, idField, textField, delimiter } = readingOptions();
  /** @type {Parameters} */
  let added = {};
  // Each of these options has settled it already.
  if (tables.length === 0 || unit || pattern || idField || textField || delimiter) return added;
  const isChosen = await prompt({
    title: "Read as rows?",
    button: "Add",
    body: () => html`<p>${tables.length === 1 ? name(tables[0]) : plural(tables.length, "file")} can be read as rows.</p>
      <label class="tick"><input type="radio" name="way" value="rows" checked /> As rows, with a field for each column</label>
      <label class="tick"><input type="radio" name="way" value="text" /> As one text</label>`,
    action: ({ way }) => (added = way === "rows" ? { unit: "record" } : {}),
  });
  return isChosen ? added : null;
}

/**
 * A name is an id, so a second file of one name would replace the first. It goes in a numbered folder.
 *
 * @param {NamedFile[]} files @returns {Promise<NamedFile[] | null>}
 */
export async function withDistinctNames(files) {
  const taken = new Set(files.map(([file]) => file));
  const seen = new Set();
  /** @type {string[][]} */
  const renamed = [];
  /** @type {NamedFile[]} */
  const distinct = files.map(([wanted, file]) => {
    if (!seen.has(wanted)) {
      seen.add(wanted);
      return [wanted, file];
    }
    let copy = 2;
    while (taken.has(`${copy}/${wanted}`)) copy++;
    taken.add(`${copy}/${wanted}`);
    renamed.push([wanted, `${copy}/${wanted}`]);
    return [`${copy}/${wanted}`, file];
  });
  if (renamed.length === 0) return distinct;
  const [[first, second]] = renamed;
  const isAgreed = await prompt({
    title: "Files of one name",
    button: "Keep all",
    body: () =>
      html`<p>Several files are named ${name(first)}. To keep them all, each further one gets a number, as in ${name(second)}.</p>`,
    action() {},
  });
  return isAgreed ? distinct : null;
}

/**
 * Two hosts' logs often have one name, so a file replaces one that the index has only if the person
 * says so. Otherwise all the files go in a numbered folder.
 *
 * @param {string} index @param {NamedFile[]} files @returns {Promise<NamedFile[] | null>}
 */
export async function withoutReplacingUnasked(index, files) {
  if (!indexNamed(index)?.documentCount || !(await hasAnyOf(index, files))) return files;
  let folder = 2;
  while (await wouldSelect(index, { sourcePrefix: `${idPrefix()}${folder}/` })) folder++;
  let chosen = files;
  const isChosen = await prompt({
    title: "Already in the index",
    button: "Add",
    body: () => html`<p>The index has a file with ${files.length === 1 ? html`the name ${name(files[0][0])}` : "one of these names"}.</p>
      <label class="tick"><input type="radio" name="way" value="keep" checked /> Keep both, the new under ${folder}/</label>
      <label class="tick"><input type="radio" name="way" value="replace" /> Replace the old</label>`,
    action({ way }) {
      if (way === "keep") chosen = files.map(([wanted, file]) => [`${folder}/${wanted}`, file]);
    },
  });
  return isChosen ? chosen : null;
}

const idPrefix = () => readingOptions().idPrefix ?? "";

/** @param {string} index @param {NamedFile[]} files */
async function hasAnyOf(index, files) {
  for (let first = 0; first < files.length; first += NAMES_AT_ONCE) {
    const source = files.slice(first, first + NAMES_AT_ONCE).map(([file]) => idPrefix() + file);
    if (await wouldSelect(index, { source })) return true;
  }
  return false;
}

/** A dry run is the one request that takes whole names of files. @param {string} index @param {Parameters} selectors */
const wouldSelect = async (index, selectors) =>
  (await call("DELETE", "documents", { index, dryRun: true, ...selectors })).documentCount > 0;
