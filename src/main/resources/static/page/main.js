// Wires the parts together, and keeps them current: often while a job runs, seldom otherwise.
import { setUpAdding } from "./add.js";
import { byId, reportingTo } from "./dom.js";
import { currentIndex, refreshIndexes, setUpIndexes } from "./indexes.js";
import { refreshJobs } from "./jobs.js";
import { setUpKey } from "./key.js";
import { setUpQuery, showIndex } from "./query.js";

const BUSY_POLL_MS = 400;
const IDLE_POLL_MS = 5000;

let latest = Promise.resolve();
let timer;
let shown;

/** Refreshes run one after another, so that an old answer never replaces a newer one. */
function refresh() {
  latest = latest.then(() => reportingTo(byId("service-error"), refreshNow));
}

async function refreshNow() {
  clearTimeout(timer);
  let delay = IDLE_POLL_MS;
  try {
    // Jobs come first: the index that is read after them holds all that they finished.
    if (await refreshJobs(refresh)) delay = BUSY_POLL_MS;
    const index = await refreshIndexes();
    const version = `${currentIndex()} ${index?.generation}`;
    if (version !== shown) showIndex(index);
    shown = version;
  } catch (error) {
    // Someone who closed the key dialog is not asked again until they do something.
    if (error.code === "key_required") delay = null;
    throw error;
  } finally {
    if (delay) timer = setTimeout(refresh, delay);
  }
}

setUpKey(refresh);
setUpIndexes(refresh);
setUpAdding(refresh);
setUpQuery();
refresh();
