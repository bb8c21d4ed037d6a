// Removing a document, or all that came from its file.
import { call } from "../core/api.js";
import { prompt } from "../core/dialogs.js";
import { html, nothing } from "../core/draw.js";
import { name } from "../core/parts.js";
import { inWords } from "../core/refusal.js";
import { indexPath, watch } from "../core/service.js";
import { Answer } from "../core/work.js";

/** @import {Job, Mirror} from "../core/types.js" */

/** A mirror's path may lack the scheme and the host that a source has. @param {string} uri */
const pathOf = (uri) => uri.replace(/^\w+:(\/\/[^/]*)?/, "");

/** Of a glob it compares only the part before the first wildcard. @param {Mirror} mirror @param {string} source */
const mayHold = ({ paths }, source) =>
  /^\w+:\//.test(source) &&
  paths.some((path) =>
    `${pathOf(source)}/`.startsWith(`${pathOf(path).replace(/\/$/, "")}/`.replace(/[*?[{].*/s, "")),
  );

/**
 * Resolves to whether anything was removed.
 *
 * @param {string} index @param {string} id
 * @param {string} source the file that was added, which for an entry is its archive
 */
export function removeDocument(index, id, source) {
  /** @type {Answer<{mirrors: Mirror[]}>} */
  const listed = new Answer();
  const fate = () => {
    listed.want(index, 0, (signal) => call("GET", `${indexPath(index)}/mirrors`, {}, { signal }));
    if (!listed.value) return listed.error;
    const mirror = listed.value.mirrors.find((each) => mayHold(each, source));
    return mirror
      ? html`The mirror ${name(mirror.name)} brings it back with its next pass, unless you remove it from its folder.`
      : "Your own file stays where it is.";
  };
  return prompt({
    title: "Remove this document?",
    button: "Remove",
    isDangerous: true,
    body: () => html`<p>${name(id)} will be removed from ${name(index)}. ${fate()}</p>
      ${source === id ? nothing : html`<label class="tick"><input type="checkbox" name="whole" /><span>Remove all of <bdi>${source}</bdi></span></label>`}`,
    async action({ whole }) {
      /** @type {Job} */
      const job = await call("DELETE", "documents", {
        index,
        wait: true,
        ...(whole ? { source } : { id }),
      });
      await watch(job);
      if (job.error) throw new Error(inWords(job.error));
      if (job.result?.deleted === 0) throw new Error("Nothing was removed: it had gone already.");
    },
  });
}
