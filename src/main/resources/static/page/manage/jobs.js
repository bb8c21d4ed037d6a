// The jobs of the chosen index: what each was given, how far it has come, and its result.
import { call } from "../core/api.js";
import { html, nothing, repeat } from "../core/draw.js";
import { button, moment, name, number, plural, problem } from "../core/parts.js";
import { inWords } from "../core/refusal.js";
import { canWrite, isKnown, isUnfinished, service, showOlderJobs, watch } from "../core/service.js";
import { Action } from "../core/work.js";
import { skipsOf } from "./skips.js";

/** @import {Job} from "../core/types.js" */

const acting = new Action();

export function jobsPanel() {
  const jobs = isKnown() ? service.jobs : [];
  return html`<section aria-labelledby="jobs-heading" tabindex="-1">
    <h2 id="jobs-heading">Jobs</h2>
    ${jobs.length === 0 ? html`<p class="muted">None yet. Each upload becomes a MapReduce job.</p>` : nothing}
    ${problem(acting.error)}
    <ol id="jobs" aria-live="polite">${repeat(jobs, (job) => job.id, card)}</ol>
    ${jobs.length > 0 && service.hasOlderJobs ? button("Show older jobs", showOlderJobs) : nothing}
  </section>`;
}

/** @param {Job} job */
function card(job) {
  /** @param {string} action */
  const act = (action) => () =>
    acting.run(() => call("POST", `jobs/${job.id}/${action}`).then(watch));
  const url = job.hadoop?.trackingUrl ?? "";
  return html`<li class="job">
    <div class="job-heading">
      <span class="badge ${job.state}">${job.state}</span><span class="outcome">${outcomeOf(job)}</span>
      ${/^https?:/.test(url) ? html`<a href=${url} rel="noreferrer">YARN</a>` : nothing} ${moment(job.submittedAt)}
    </div>
    <p class="input">${subjectOf(job)}</p>
    ${waysOfReading(job)}
    ${
      isUnfinished(job)
        ? html`<div class="row">
          <progress aria-label="Progress of the job" value=${job.state === "running" ? job.progress : nothing}></progress>
          ${canWrite() ? button("Cancel", act("cancel")) : nothing}
        </div>`
        : nothing
    }
    ${job.error ? html`<p class="error">${inWords(job.error)}</p>` : nothing}
    ${job.skipped.length > 0 ? skipsOf(job) : nothing}
    ${job.skipped.length === 0 && canBeRetried(job) ? button("Retry", act("retry")) : nothing}
  </li>`;
}

/** @param {Job} job */
const canBeRetried = ({ state, input }) =>
  canWrite() && !input.mirror && ["failed", "cancelled"].includes(state);

/** @param {Job} job */
function waysOfReading({ result }) {
  const ways = Object.entries(result?.readAs ?? {}).map(
    ([way, files]) => `${plural(files, "file")} as ${way}`,
  );
  return ways.length > 0 ? html`<p class="read-as muted">Read ${ways.join(", ")}</p>` : nothing;
}

/** @param {Job} job */
export function subjectOf({ type, retryOf, input: { names, count, mirror } }) {
  if (type === "compact") return "Tidying the index";
  if (mirror) return html`Mirror ${name(mirror)}`;
  const verb = retryOf ? "Retry: " : type === "delete" ? "Remove: " : "";
  if (count === 0) return `${verb}Text`;
  const rest = count > names.length ? ` and ${number(count - names.length)} more` : "";
  return html`${verb}${names.map((each, place) => html`${place > 0 ? ", " : ""}<bdi>${each}</bdi>`)}${rest}`;
}

/** @param {Job} job */
export function outcomeOf({ type, result }) {
  if (!result || type === "compact") return "";
  if (type === "delete") return `${plural(result.deleted, "document")} removed`;
  const others = ["replaced", "deleted", "unchanged", "hidden", "missing", "skipped"].filter(
    (kind) => result[kind] > 0,
  );
  return [
    plural(result.documents, "document"),
    ...others.map((kind) => `${number(result[kind])} ${kind}`),
  ].join(", ");
}
