// Counts the question's documents over time, in intervals that suit their span.
import { millisOf } from "../ask/schema.js";
import { read } from "../ask/scope.js";

/**
 * @import {Scope} from "../ask/scope.js"
 * @import {Group, Parameters} from "../core/types.js"
 * @typedef {{start: number, end: number, count: number}} Bar
 * @typedef {{name: string, words: string, millis: number, months?: number}} Interval
 * @typedef {{interval: Interval, bars: Bar[], leftOut: number}} Spread
 */

const MOST_BARS = 100;
const DAY_MS = 86_400_000;

/** @param {string} unit @param {number} millis @param {number[]} counts @returns {Interval[]} */
const multiples = (unit, millis, counts) =>
  counts.map((count) => ({
    name: `${count}${unit[0]}`,
    words: count === 1 ? unit : `${count} ${unit}s`,
    millis: count * millis,
  }));

/** @type {Interval} */
const YEAR = { name: "year", words: "year", millis: 365 * DAY_MS, months: 12 };
const INTERVALS = [
  ...multiples("second", 1000, [1, 5, 15, 30]),
  ...multiples("minute", 60_000, [1, 5, 15, 30]),
  ...multiples("hour", 3_600_000, [1, 3, 6, 12]),
  ...multiples("day", DAY_MS, [1, 7]),
  { name: "month", words: "month", millis: 30 * DAY_MS, months: 1 },
];

/**
 * Resolves to null if no document has a time.
 *
 * @param {Scope} from @param {string} field @param {Parameters} chosen @param {AbortSignal} signal
 * @returns {Promise<Spread | null>}
 */
export async function loadSpread(from, field, chosen, signal) {
  const lenient = { ...chosen, lenient: true };
  const stat = [`min:${field}`, `max:${field}`];
  const { stats } = (await read(from, "counts", { ...lenient, stat }, signal)).groups[0] ?? {};
  const span = millisOf(stats?.[stat[1]]) - millisOf(stats?.[stat[0]]);
  if (Number.isNaN(span)) return null;
  const interval = INTERVALS.find(({ millis }) => span / millis < MOST_BARS) ?? YEAR;
  const table = { by: field, interval: interval.name, empty: true, limit: 10000 };
  /** @type {{groups: Group[], leftOut: number}} */
  const { groups, leftOut } = await read(from, "counts", { ...lenient, ...table }, signal);
  return groups.length === 0
    ? null
    : { interval, leftOut, bars: groups.map((group) => barOf(group, interval)) };
}

/** @param {Group} group @param {Interval} interval @returns {Bar} */
function barOf({ value, documentCount }, { millis, months }) {
  const time = new Date(value);
  const start = time.getTime();
  const end = months ? time.setUTCMonth(time.getUTCMonth() + months) : start + millis;
  return { start, end, count: documentCount };
}
