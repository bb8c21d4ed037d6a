// The indexes that are asked, and the generation of them that is on show.
import { CLOSED, question } from "../core/address.js";
import { call, serviceNow } from "../core/api.js";
import { redraw } from "../core/draw.js";
import { codeOf } from "../core/refusal.js";
import { currentIndex, indexNamed, poll, service } from "../core/service.js";
import { isAnyAnswerLoading } from "../core/work.js";

/**
 * @import {Parameters} from "../core/types.js"
 * @typedef {object} Scope
 * @property {string[]} names
 * @property {string} identity changes when answers on show are no longer about these indexes
 * @property {string} version changes when those answers should be loaded again
 * @property {number} generation
 * @property {number} now the moment that a relative time range counts from
 * @property {boolean} isBehind whether the indexes have changed since
 * @property {boolean} storeText
 * @property {number} documentCount
 */

const REPLICA_TRIES = 4;
const FOLLOWED_RANGE_MOVES_EVERY_MS = 5000;

/** @type {Record<string, number>} */
const MILLIS = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };

let timesRefreshed = 0;
let shown = { occasion: "", generation: 0, documentCount: 0, now: 0 };
let isHeld = false;

/** While it is held, a list stays as it is under the reader's eyes when new lines arrive. @param {boolean} wanted */
export const holdStill = (wanted) => void (isHeld = wanted);

export function refresh() {
  timesRefreshed++;
  redraw();
  void poll();
}

/** It is undefined unless the chosen index exists. @returns {Scope | undefined} */
export function scope() {
  if (!currentIndex()) return undefined;
  const asked = question();
  const names = [...new Set([asked.index, ...asked.also])];
  const indexes = names.flatMap((name) => indexNamed(name) ?? []);
  const identity = `${names} ${service.timesRemoved}`;
  const generation = indexes.reduce((sum, index) => sum + index.generation, 0);
  const documentCount = indexes.reduce((sum, index) => sum + index.documentCount, 0);
  const occasion = JSON.stringify([
    identity,
    { ...asked, ...CLOSED },
    timesRefreshed,
    service.ownJob?.id,
    service.ownJob?.state,
  ]);
  // If each new generation cut the loading of the last one short, a busy index would show nothing.
  const movesOn = (!isHeld || shown.documentCount === 0) && !isAnyAnswerLoading();
  const isRelative = [asked.from, asked.to].some((time) => time.startsWith("now"));
  const isRangeOld =
    isRelative && asked.follow && serviceNow() > shown.now + FOLLOWED_RANGE_MOVES_EVERY_MS;
  if (occasion !== shown.occasion || (movesOn && (generation !== shown.generation || isRangeOld))) {
    shown = { occasion, generation, documentCount, now: isRelative ? serviceNow() : 0 };
  }
  return {
    names,
    identity,
    version: `${shown.generation} ${shown.now} ${timesRefreshed}`,
    now: shown.now,
    generation: shown.generation,
    isBehind: isHeld && generation !== shown.generation,
    storeText: indexes.every((index) => index.storeText),
    documentCount: shown.documentCount,
  };
}

/**
 * A request's parameters for these indexes. The list, the chart and a download are requests of
 * their own, so a relative time range is fixed here, or each would have another.
 *
 * @param {Scope} from @param {Parameters} parameters @returns {Parameters}
 */
export function within({ names, now }, parameters) {
  /** @param {string} condition */
  const fixed = (condition) =>
    condition.replace(/(?<=:[<>]=)now(?:([+-]\d{1,6})([smhdw]))?$/, (_, count, unit) =>
      new Date(now + (count ? count * MILLIS[unit] : 0)).toISOString(),
    );
  const { filter } = parameters;
  return {
    index: names,
    ...parameters,
    filter: now && Array.isArray(filter) ? filter.map(fixed) : filter,
  };
}

/**
 * Behind a load balancer, a replica may answer that has yet to see an index or its newest
 * generation, so it is asked again.
 *
 * @param {Scope} from @param {string} path @param {Parameters} parameters @param {AbortSignal} signal
 */
export async function read(from, path, parameters, signal) {
  for (let tries = 1; ; tries++) {
    try {
      const page = await call("GET", path, within(from, parameters), { signal });
      if (tries === REPLICA_TRIES || parameters.cursor || !(page.generation < from.generation))
        return page;
    } catch (error) {
      if (tries === REPLICA_TRIES || codeOf(error) !== "index_not_found") throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, 500));
  }
}
