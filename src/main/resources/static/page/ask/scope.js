// The indexes that are asked, and the generation of them that is on show.
import { CLOSED, question } from "../core/address.js";
import { call } from "../core/api.js";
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
 * @property {boolean} isBehind whether the indexes have changed since
 * @property {boolean} storeText
 * @property {number} documentCount
 */

const REPLICA_TRIES = 4;

let timesRefreshed = 0;
let shown = { occasion: "", generation: 0, documentCount: 0 };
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
  if (occasion !== shown.occasion || movesOn) shown = { occasion, generation, documentCount };
  return {
    names,
    identity,
    version: `${shown.generation} ${timesRefreshed}`,
    generation: shown.generation,
    isBehind: isHeld && generation !== shown.generation,
    storeText: indexes.every((index) => index.storeText),
    documentCount,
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
      const page = await call("GET", path, { index: from.names, ...parameters }, { signal });
      if (tries === REPLICA_TRIES || parameters.cursor || !(page.generation < from.generation))
        return page;
    } catch (error) {
      if (tries === REPLICA_TRIES || codeOf(error) !== "index_not_found") throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, 500));
  }
}
