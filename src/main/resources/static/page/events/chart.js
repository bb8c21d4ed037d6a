// The chart of the question over time. Dragging over bars, or the keyboard, narrows the time range.
import { go, question } from "../core/address.js";
import { html, nothing, redraw } from "../core/draw.js";
import { number, plural } from "../core/parts.js";
import { Answer } from "../core/work.js";
import { failure } from "../ask/remedies.js";
import { timeField } from "../ask/schema.js";
import { selection } from "../ask/selection.js";
import { loadSpread } from "./spread.js";

/** @import {Scope} from "../ask/scope.js" @import {Bar, Spread} from "./spread.js" */

/** @type {Answer<Spread | null>} */
const spread = new Answer();

/** The bars that are marked: from where the marking began, to the one that is pointed at. */
let marking = /** @type {{anchor: number, active: number} | null} */ (null);
let isDragging = false;

/** As the time range takes it. @param {number} millis */
const moment = (millis) => new Date(millis).toISOString().slice(0, 19).replace("T", " ");

/** @param {Scope} from */
export function chart(from) {
  const field = timeField();
  if (!field) return nothing;
  const chosen = selection(question());
  spread.want([from.identity, field], [chosen, from.version], (signal) =>
    loadSpread(from, field, chosen, signal),
  );
  if (spread.error) return failure(spread, "chart-error");
  if (!spread.value) return spread.isLoading ? html`<figure id="chart"></figure>` : nothing;
  const { interval, bars, leftOut } = spread.value;
  const without = leftOut ? `, without ${plural(leftOut, "unreadable value")}` : "";
  const title = `By ${field}, for each ${interval.words}${without}`;
  const most = Math.max(...bars.map(({ count }) => count));
  return html`<figure id="chart" aria-busy=${spread.isLoading}>
    <figcaption class="row muted"><bdi>${title}. Drag to narrow.</bdi><span id="chart-readout">${readout(markedAmong(bars)) ?? `at most ${number(most)}`}</span></figcaption>
    ${barsOf(bars, most, title)}
    <p class="row muted"><span>${moment(bars[0].start)}</span><span>${moment(bars[bars.length - 1].end)}</span></p>
  </figure>`;
}

/** @param {Bar[]} bars */
const markedAmong = (bars) =>
  marking
    ? bars.slice(
        Math.min(marking.anchor, marking.active),
        Math.max(marking.anchor, marking.active) + 1,
      )
    : [];

/** @param {Bar[]} bars */
const readout = (bars) =>
  bars.length > 0
    ? `${number(bars.reduce((sum, { count }) => sum + count, 0))} from ${moment(bars[0].start)}`
    : undefined;

/** @param {Bar[]} bars @param {number} most @param {string} title */
function barsOf(bars, most, title) {
  const marked = markedAmong(bars);
  const tallest = bars.findIndex(({ count }) => count === most);
  /** @param {Bar} bar @param {number} place */
  const barOf = (bar, place) =>
    html`<div id="bar-${place}" role="option" aria-selected=${marked.includes(bar)} aria-label=${readout([bar]) ?? ""}>
      ${bar.count > 0 ? html`<i .style=${`height: ${(100 * bar.count) / most}%`}></i>` : nothing}
    </div>`;
  return html`<div class="bars" role="listbox" tabindex="0" aria-orientation="horizontal" aria-multiselectable="true"
    aria-label="${title}. Arrow keys move, Shift marks several, and Enter narrows the time range."
    aria-activedescendant=${marking ? `bar-${marking.active}` : nothing}
    @focus=${() => isDragging || mark(tallest, false)} @blur=${unmark}
    @keydown=${(/** @type {KeyboardEvent} */ event) => onKey(event, bars, tallest)}
    @pointerdown=${(/** @type {PointerEvent} */ event) => startDragging(event, bars)}
    @pointermove=${(/** @type {PointerEvent} */ event) => mark(barUnder(event, bars), isDragging)}
    @pointerup=${() => isDragging && narrow(bars)} @pointercancel=${unmark} @pointerleave=${unmark}
  >${bars.map(barOf)}</div>`;
}

/** @param {number} active @param {boolean} isExtending */
function mark(active, isExtending) {
  const anchor = isExtending && marking ? marking.anchor : active;
  if (anchor !== marking?.anchor || active !== marking.active) redraw();
  marking = { anchor, active };
}

function unmark() {
  marking = null;
  isDragging = false;
  redraw();
}

/** @param {Bar[]} bars */
function narrow(bars) {
  const marked = markedAmong(bars);
  unmark();
  if (marked.length > 0)
    go({ from: moment(marked[0].start), to: moment(marked[marked.length - 1].end) });
}

/** @param {KeyboardEvent} event @param {Bar[]} bars @param {number} tallest */
function onKey(event, bars, tallest) {
  const active = marking?.active ?? tallest;
  const wanted = { ArrowLeft: active - 1, ArrowRight: active + 1, Home: 0, End: bars.length - 1 }[
    event.key
  ];
  if (event.key === "Enter") {
    mark(active, true);
    narrow(bars);
  } else if (wanted !== undefined && !event.altKey) {
    event.preventDefault();
    mark(Math.max(0, Math.min(bars.length - 1, wanted)), event.shiftKey);
  }
}

/** @param {PointerEvent} event @param {Bar[]} bars */
function startDragging(event, bars) {
  if (event.button !== 0) return;
  /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
  mark(barUnder(event, bars), false);
  isDragging = true;
}

/** @param {PointerEvent} event @param {Bar[]} bars */
function barUnder(event, bars) {
  const { left, width } = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
  return Math.max(
    0,
    Math.min(bars.length - 1, Math.floor(((event.clientX - left) / width) * bars.length)),
  );
}
