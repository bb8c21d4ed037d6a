// The three kinds of waiting for the service. Each keeps its error, and redraws when it ends.
import { redraw } from "./draw.js";
import { codeOf, messageOf } from "./refusal.js";

/** Failures that say nothing about the request, and may be gone a moment later. */
const PASSING = ["unreachable", "overloaded", "storage_unavailable"];

let freshStarts = 0;
let signsOfLife = 0;
let answersLoading = 0;

/** Drops all errors that are on show, and loads again what failed. Call it when their cause may be gone. */
export function forgetFailures() {
  freshStarts++;
  redraw();
}

/** Loads again what failed only because the service was away or busy. */
export const noteSignOfLife = () => void signsOfLife++;

export const isAnyAnswerLoading = () => answersLoading > 0;

window.addEventListener("hashchange", forgetFailures);

/** Something that a person does. It is ignored while it is under way, as on a double click. */
export class Action {
  isBusy = false;
  #error = "";
  #failedAt = 0;

  get error() {
    return this.#failedAt === freshStarts ? this.#error : "";
  }

  /** @param {string} message */
  set error(message) {
    this.#error = message;
    this.#failedAt = freshStarts;
  }

  /** @param {() => unknown} work @returns {Promise<boolean>} whether it was done */
  async run(work) {
    if (this.isBusy) return false;
    this.isBusy = true;
    this.error = "";
    redraw();
    try {
      await work();
      return true;
    } catch (error) {
      this.error = messageOf(error);
      return false;
    } finally {
      this.isBusy = false;
      redraw();
    }
  }
}

/**
 * An answer that a part of the page asks for as it is drawn.
 *
 * @template T
 */
export class Answer {
  /** @type {T | null} */
  value = null;
  error = "";
  code = "";
  isLoading = false;
  #failedAt = { freshStarts, signsOfLife };
  #key = "";
  #subject = "";
  #loading = new AbortController();

  /**
   * Loads again when the subject or the version changes. An older version of the same subject
   * stays on show until then, and also if the new one fails.
   *
   * @param {unknown} subject @param {unknown} version @param {(signal: AbortSignal) => Promise<T>} load
   */
  want(subject, version, load) {
    const key = JSON.stringify([subject, version]);
    if (key === this.#key && !this.#isWorthAnotherTry()) return;
    if (key !== this.#key) this.error = "";
    if (JSON.stringify(subject) !== this.#subject) this.value = null;
    this.#subject = JSON.stringify(subject);
    this.#key = key;
    this.#loading.abort();
    this.#loading = new AbortController();
    this.isLoading = true;
    void this.#load(load, this.#loading.signal);
  }

  #isWorthAnotherTry() {
    if (!this.error || this.isLoading) return false;
    return (
      freshStarts > this.#failedAt.freshStarts ||
      (PASSING.includes(this.code) && signsOfLife > this.#failedAt.signsOfLife)
    );
  }

  /** @param {(signal: AbortSignal) => Promise<T>} load @param {AbortSignal} signal */
  async #load(load, signal) {
    answersLoading++;
    try {
      const value = await load(signal);
      if (!signal.aborted) Object.assign(this, { value, error: "" });
    } catch (error) {
      if (!signal.aborted) Object.assign(this, { error: messageOf(error), code: codeOf(error) });
    }
    answersLoading--;
    if (!signal.aborted) {
      this.isLoading = false;
      this.#failedAt = { freshStarts, signsOfLife };
    }
    redraw();
  }
}

/**
 * A list that grows a page at a time. When the index changes, all pages on show are read again, so
 * that they agree with one another and with the totals.
 *
 * @template {{next: string | null}} P
 */
export class Pages {
  /** @type {Answer<{version: unknown, pages: P[]}>} */
  answer = new Answer();
  #subject = "";
  #wanted = 1;
  #tries = 0;

  get pages() {
    return this.answer.value?.pages ?? [];
  }

  get hasMore() {
    return Boolean(this.pages.at(-1)?.next);
  }

  /**
   * @param {unknown} subject @param {string | number} version
   * @param {(cursor: string | null, signal: AbortSignal) => Promise<P>} loadPage
   */
  want(subject, version, loadPage) {
    if (JSON.stringify(subject) !== this.#subject) this.#wanted = 1;
    this.#subject = JSON.stringify(subject);
    this.answer.want(subject, [version, this.#wanted, this.#tries], async (signal) => {
      const pages = this.answer.value?.version === version ? [...this.pages] : [];
      while (pages.length < this.#wanted && pages.at(-1)?.next !== null) {
        pages.push(await loadPage(pages.at(-1)?.next ?? null, signal));
      }
      return { version, pages };
    });
  }

  /** Asks for one more page, or again for the one that failed. */
  more() {
    this.#wanted = this.pages.length + 1;
    this.#tries++;
    redraw();
  }
}
