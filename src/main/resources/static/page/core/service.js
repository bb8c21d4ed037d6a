// What the service holds now. It is looked at often while a job runs, and seldom otherwise.
import { question } from "./address.js";
import { call, keys } from "./api.js";
import { redraw } from "./draw.js";
import { codeOf, messageOf } from "./refusal.js";
import { forgetFailures, noteSignOfLife } from "./work.js";

/** @import {Index, Job, Mirror} from "./types.js" */

const BUSY_POLL_MS = 400;
const FOLLOWING_POLL_MS = 1000;
const IDLE_POLL_MS = 4000;
const JOBS_AT_A_TIME = 8;

export const service = {
  /** The index that the jobs and mirrors are about. It is empty until the first answer. */
  shown: "",
  /** Also those of indexes that cannot be read. @type {string[]} */ names: [],
  /** @type {Index[]} */ indexes: [],
  /** @type {Job[]} */ jobs: [],
  /** The last job that this page started. @type {Job | undefined} */ ownJob: undefined,
  /** @type {Mirror[]} */ mirrors: [],
  /** @type {string[]} */ damagedMirrors: [],
  hasOlderJobs: false,
  isReplica: false,
  /** An index that is removed and made again counts its generations from the start. */
  timesRemoved: 0,
  error: "",
};

let jobsWanted = JOBS_AT_A_TIME;
let latest = Promise.resolve();
let timer = 0;

export const isKnown = () => service.shown === question().index;

export const canWrite = () => Boolean(service.shown) && !service.isReplica;

/** @param {string} name */
export const indexNamed = (name) => service.indexes.find((index) => index.name === name);

/** The chosen index, if it exists. */
export const currentIndex = () => (isKnown() ? indexNamed(service.shown) : undefined);

/** A browser takes "." and ".." for steps in a path, so the service would never see them. @param {string} name */
export function inPath(name) {
  if (/^\.{0,2}$/.test(name)) throw new Error("A name must start with a letter or a digit.");
  return encodeURIComponent(name);
}

/** @param {string} name */
export const indexPath = (name) => `indexes/${inPath(name)}`;

/** @param {Job} job */
export const isUnfinished = (job) => job.state === "queued" || job.state === "running";

/** Follows a job that this page has started. @param {Job} job */
export function watch(job) {
  // Its end counts only once a look has also seen the index that it changed.
  service.ownJob = { ...job, state: "queued" };
  return poll();
}

export function showOlderJobs() {
  jobsWanted += JOBS_AT_A_TIME;
  return poll();
}

/** Looks again now. Looks run one after another, so that an old answer never replaces a newer one. */
export function poll() {
  latest = latest.then(async () => {
    clearTimeout(timer);
    let isWanted = true;
    try {
      await look(question().index);
      if (service.error) forgetFailures();
      service.error = "";
      noteSignOfLife();
    } catch (error) {
      service.error = messageOf(error);
      // Someone who closed the key dialog is not asked again until they do something.
      isWanted = codeOf(error) !== "key_required";
    }
    if (isWanted) timer = setTimeout(poll, pauseBeforeNextLook());
    redraw();
  });
  return latest;
}

function pauseBeforeNextLook() {
  const isBusy =
    service.jobs.some(isUnfinished) || service.mirrors.some(({ lastPass }) => !lastPass);
  if (isBusy) return BUSY_POLL_MS;
  return question().follow ? FOLLOWING_POLL_MS : IDLE_POLL_MS;
}

/** @param {string} name */
async function look(name) {
  // Jobs come first: the indexes that are read after them hold all that they finished.
  const watched = service.ownJob;
  /** @type {{jobs: Job[], next: string | null}} */
  const { jobs, next } = await call("GET", "jobs", { index: name, limit: jobsWanted });
  const ownJob =
    watched && isUnfinished(watched)
      ? (jobs.find(({ id }) => id === watched.id) ?? (await call("GET", `jobs/${watched.id}`)))
      : watched;
  /** @type {{indexes: Index[], unreadable: string[], readOnly: boolean}} */
  const { indexes, unreadable, readOnly } = await call("GET", "indexes", { limit: 10000 });
  service.names = [...indexes.map((index) => index.name), ...unreadable];
  // Asking for an unreadable index by name fails with the reason.
  if (unreadable.includes(name)) await call("GET", indexPath(name));
  const index = indexes.find((each) => each.name === name);
  const mirrors = index && (await call("GET", `${indexPath(name)}/mirrors`));
  if ((index?.generation ?? -1) < (indexNamed(name)?.generation ?? -1)) service.timesRemoved++;
  if (service.ownJob === watched)
    service.ownJob = index && ownJob?.index === name ? ownJob : undefined;
  Object.assign(service, {
    shown: name,
    indexes,
    jobs: index ? jobs : [],
    hasOlderJobs: Boolean(index && next),
    mirrors: mirrors?.mirrors ?? [],
    damagedMirrors: mirrors?.unreadable ?? [],
    isReplica: readOnly,
  });
}

keys.addEventListener("accepted", () => {
  forgetFailures();
  void poll();
});

window.addEventListener("hashchange", () => {
  if (!isKnown()) service.error = "";
  if (!isKnown() || question().follow) void poll();
});
