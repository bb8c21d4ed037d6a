// An open document. It shows the lines around one place, so a document of any size opens at once.
import { CLOSED, go, question, replace } from "../core/address.js";
import { showModal } from "../core/dialogs.js";
import { html, nothing, redraw, ref, repeat } from "../core/draw.js";
import { button, loading, name } from "../core/parts.js";
import { canWrite } from "../core/service.js";
import { Answer } from "../core/work.js";
import { removeDocument } from "../manage/remove.js";
import { failure } from "./remedies.js";
import { listBeyond, listedHits } from "./results.js";
import { firstMatchOf, marked, numbered, placeOf } from "./rows.js";
import { schema } from "./schema.js";
import { read, scope } from "./scope.js";
import { wording } from "./selection.js";

/**
 * @import {Question} from "../core/address.js"
 * @import {Line} from "../core/types.js"
 * @typedef {{id: string, line: number}} Middle
 * @typedef {{middle: Middle, source: string, lines: Line[], previousMatch: number | null,
 *   nextMatch: number | null}} Part
 */

const CONTEXT = 50;

/** @type {Answer<Part>} */
const part = new Answer();

/** Where the reader has scrolled to, away from the line in the address. @type {Middle | null} */
let scrolledTo = null;
let timesClosed = 0;

window.addEventListener("hashchange", () => {
  scrolledTo = null;
  if (!question().open) timesClosed++;
  redraw();
});

export function viewer() {
  const asked = question();
  const from = scope();
  if (!asked.open || !from || !schema().value) return nothing;
  listBeyond(asked.open);
  const index = asked.in || asked.index;
  const openedLine = Number(asked.line || /#[LR](\d+)$/.exec(asked.open)?.[1]) || 1;
  const middle = scrolledTo ?? { id: asked.open, line: openedLine };
  part.want([index, asked.open, timesClosed], [middle, from.version], async (signal) => ({
    middle,
    ...(await read(
      from,
      "documents/lines",
      { ...wording(asked), ...middle, index, context: CONTEXT },
      signal,
    )),
  }));
  const shown = part.error ? null : part.value;
  const close = () => /** @type {HTMLDialogElement} */ (document.getElementById("viewer")).close();
  const remove = async () =>
    shown && (await removeDocument(index, asked.open, shown.source)) && close();
  return html`<dialog id="viewer" aria-label="Document" ${ref(showModal)} @close=${() => go(CLOSED)}>
    <div class="row">
      <h2>${name(asked.open)}</h2>
      ${button("Close", close)} ${stepButton(asked, -1)} ${stepButton(asked, 1)}
      ${canWrite() && shown ? button("Remove…", remove) : nothing}
    </div>
    <section class="text" tabindex="0" aria-label="Text" aria-busy=${part.isLoading}>
      ${loading(part.isLoading)} ${failure(part)} ${shown && text(shown, openedLine)}
    </section>
  </dialog>`;
}

/** It stays when it has nowhere to go, so that the keyboard keeps its place. @param {Question} asked @param {1 | -1} direction */
function stepButton(asked, direction) {
  const place = part.isLoading ? undefined : matchBeside(asked, direction);
  const step = () => {
    if (!place) return;
    scrolledTo = null;
    replace(place);
  };
  return html`<button type="button" aria-disabled=${!place} @click=${step}>${direction > 0 ? "Next" : "Previous"} match</button>`;
}

/** Past a document's last match comes the next document of the list. @param {Question} asked @param {1 | -1} direction */
function matchBeside(asked, direction) {
  const line = part.value?.[direction > 0 ? "nextMatch" : "previousMatch"];
  if (line && part.value) return { open: part.value.middle.id, line: String(line) };
  const hits = listedHits();
  const place = hits.findIndex(
    (hit) => hit.document === asked.open && (hit.index ?? "") === asked.in,
  );
  const hit = place < 0 ? undefined : hits[place + direction];
  return hit && placeOf(hit, firstMatchOf(hit));
}

/** @param {Part} shown @param {number} openedLine */
function text({ lines, middle }, openedLine) {
  const [first, last] = [lines[0], lines[lines.length - 1]];
  /** @param {Line} line */
  const lineOf = (line) =>
    html`<div class="snippet ${line.line === openedLine ? "opened" : ""}" ${line.line === middle.line ? ref(centre) : nothing}>${numbered(line.line, marked(line))}</div>`;
  return html`${first.line > 1 && first.line < middle.line ? button("Earlier lines", () => scrollTo(first)) : nothing}
    ${repeat(lines, (line) => line.line, lineOf)}
    ${last.line > middle.line + CONTEXT / 2 ? button("Later lines", () => scrollTo(last)) : nothing}`;
}

/** @param {Line} line */
function scrollTo({ document, line }) {
  scrolledTo = { id: document, line };
  redraw();
}

/** @param {Element} [line] */
const centre = (line) =>
  setTimeout(() => (line?.querySelector("mark") ?? line)?.scrollIntoView({ block: "center" }));
