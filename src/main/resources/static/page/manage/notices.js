// What a person must see wherever they are on the page. It stays at the top of the window.
import { html, nothing, redraw } from "../core/draw.js";
import { button, name, problem } from "../core/parts.js";
import { inWords } from "../core/refusal.js";
import { isKnown, service } from "../core/service.js";
import { addingNotices } from "./add.js";
import { outcomeOf, subjectOf } from "./jobs.js";
import { mirrorTroubles } from "./mirrors.js";

let dismissedJob = "";

export const notices = () =>
  html`<div id="notices">
    ${problem(service.error, "service-error")} ${addingNotices()} ${ownJob()}
    ${mirrorTroubles().map(
      ([mirror, trouble]) =>
        html`<p class="error row" role="alert"><span>Mirror ${name(mirror)}: ${trouble}</span>${show("mirrors")}</p>`,
    )}
  </div>`;

function ownJob() {
  const job = service.ownJob;
  if (!job || job.id === dismissedJob || !isKnown()) return nothing;
  const dismiss = () => {
    dismissedJob = job.id;
    redraw();
  };
  return html`<p id="own-job" class="row" role="status">
    <span class="badge ${job.state}">${job.state}</span>
    <span>${subjectOf(job)}${job.result || job.error ? ": " : ""}${job.error ? inWords(job.error) : outcomeOf(job)}</span>
    ${show("jobs")} ${button("×", dismiss, "link", "Dismiss")}
  </p>`;
}

/** @param {"jobs" | "mirrors"} panel */
const show = (panel) =>
  button(
    "Show",
    () => {
      const section = document.getElementById(`${panel}-heading`)?.parentElement;
      section?.scrollIntoView();
      section?.focus();
    },
    "link",
    `Show the ${panel}`,
  );
