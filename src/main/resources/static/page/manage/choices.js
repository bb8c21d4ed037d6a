// What to ask before files are added. Each question resolves to null if the person cancels.
import { prompt } from "../core/dialogs.js";
import { html } from "../core/draw.js";
import { name, plural } from "../core/parts.js";
import { readingOptions } from "./reading.js";

/** @import {Parameters} from "../core/types.js" @import {NamedFile} from "./dropped.js" */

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
