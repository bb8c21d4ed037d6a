// How the question's documents spread over time. A click on a bar narrows the question to it.
import { question } from "../core/address.js";
import { html, nothing, ref } from "../core/draw.js";
import { plural } from "../core/parts.js";
import { read } from "../core/service.js";
import { Answer } from "../core/work.js";
import { addFilter, fields } from "./fields.js";
import { fieldName, selection } from "./selection.js";

/**
 * @import {Group, Index, Parameters} from "../core/types.js"
 * @typedef {{start: string, end: string, count: number}} Bar
 * @typedef {{name: string, labelLength: number, next: (time: Date) => number}} Interval
 * @typedef {{field: string, interval: Interval, bars: Bar[], leftOut: number}} Spread
 */

const MOST_BARS = 200;
const LIBRARY = "../../webjars/chart.js/dist/chart.umd.js";

/** From the longest to the shortest. Each gives the start of the next, in milliseconds. @type {Interval[]} */
const INTERVALS = [
  { name: "year", labelLength: 4, next: (time) => Date.UTC(time.getUTCFullYear() + 1, 0) },
  {
    name: "month",
    labelLength: 7,
    next: (time) => Date.UTC(time.getUTCFullYear(), time.getUTCMonth() + 1),
  },
  { name: "day", labelLength: 10, next: (time) => time.getTime() + 86_400_000 },
  { name: "hour", labelLength: 16, next: (time) => time.getTime() + 3_600_000 },
  { name: "minute", labelLength: 16, next: (time) => time.getTime() + 60_000 },
];

/** @type {Answer<Spread | null>} */
const spread = new Answer();
/** @type {import("chart.js").Chart | undefined} */
let drawn;

/** @param {Index} index */
export function chart(index) {
  // When a file was last changed seldom says when its events happened.
  const times = fields().filter(({ type, name }) => type === "time" && name !== "file.modified");
  const field = times.sort((one, other) => other.documentCount - one.documentCount)[0]?.name;
  if (!field) return nothing;
  const chosen = selection(question());
  spread.want([index.identity, field, chosen], index.generation, (signal) =>
    load(index, field, chosen, signal),
  );
  if (!spread.value) return spread.isLoading ? html`<figure id="chart"></figure>` : nothing;
  const { interval, bars, leftOut } = spread.value;
  const without = leftOut ? `, without ${plural(leftOut, "unreadable value")}` : "";
  const label = `Documents by ${field}, for each ${interval.name} in UTC${without}`;
  return html`<figure id="chart">
    <figcaption class="muted"><bdi>${label}</bdi></figcaption>
    <div><canvas role="img" aria-label="${label}: ${plural(bars.length, "bar")}" ${ref((canvas) => queueMicrotask(() => paint(canvas)))}></canvas></div>
  </figure>`;
}

/**
 * Takes the shortest interval that gives few enough bars.
 *
 * @param {Index} index @param {string} field @param {Parameters} chosen @param {AbortSignal} signal
 */
async function load(index, field, chosen, signal) {
  await import(LIBRARY);
  /** @type {Spread | null} */
  let best = null;
  for (const interval of INTERVALS) {
    const table = { by: field, interval: interval.name, empty: true, lenient: true };
    const parameters = { ...chosen, ...table, limit: MOST_BARS + 1 };
    const { groups, leftOut } = await read(index, "counts", parameters, signal);
    const bars = barsOf(groups, interval);
    if (bars.length === 0 || bars.length > MOST_BARS) break;
    best = { field, interval, bars, leftOut };
    if (bars.length > MOST_BARS / 10) break;
  }
  return best;
}

/** @param {Group[]} groups @param {Interval} interval @returns {Bar[]} */
function barsOf(groups, interval) {
  return groups.map(({ value, documentCount }) => ({
    start: value,
    end: new Date(interval.next(new Date(value))).toISOString().replace(".000", ""),
    count: documentCount,
  }));
}

/** @type {Spread | null} */
let drawnSpread = null;

/** @param {Element} [canvas] */
function paint(canvas) {
  if (!(canvas instanceof HTMLCanvasElement) || !canvas.isConnected || !spread.value) return;
  if (drawn?.canvas === canvas && drawnSpread === spread.value) return;
  drawnSpread = spread.value;
  const { field, interval, bars } = spread.value;
  /** @type {typeof import("chart.js").Chart} */
  const Chart = Reflect.get(window, "Chart");
  const { color, accentColor } = getComputedStyle(canvas);
  drawn?.destroy();
  drawn = new Chart(canvas, {
    type: "bar",
    data: {
      labels: bars.map(({ start }) => start.slice(0, interval.labelLength).replace("T", " ")),
      datasets: [
        { data: bars.map(({ count }) => count), backgroundColor: accentColor, maxBarThickness: 40 },
      ],
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: "index", intersect: false },
      plugins: { legend: { display: false } },
      scales: {
        x: { grid: { display: false }, ticks: { color, maxRotation: 0, autoSkipPadding: 20 } },
        y: { ticks: { color, precision: 0, maxTicksLimit: 4 } },
      },
      // The chart must outlive its own handling of the click.
      onClick: (_, [bar]) =>
        bar &&
        setTimeout(
          addFilter,
          0,
          `${fieldName(field)}:[${bars[bar.index].start} TO ${bars[bar.index].end}}`,
        ),
    },
  });
}
