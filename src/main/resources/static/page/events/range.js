// The time range of the question: relative to now, or typed.
import { go, question } from "../core/address.js";
import { html, nothing } from "../core/draw.js";
import { changing, picker, plural } from "../core/parts.js";
import { fields, schema, timeField, timeFields } from "../ask/schema.js";
import { scope } from "../ask/scope.js";

const RECENT = [
  ["", "Any time"],
  ["now-15m", "Last 15 minutes"],
  ["now-1h", "Last hour"],
  ["now-24h", "Last 24 hours"],
  ["now-7d", "Last 7 days"],
  ["now-30d", "Last 30 days"],
];

export function timeRange() {
  const { from, to } = question();
  if (!timeField() && !from && !to) return nothing;
  const isRecent = !to && RECENT.some(([start]) => start === from);
  const choices = isRecent ? RECENT : [...RECENT, ["own", "This range"]];
  return html`<div id="range" class="row">
    ${picker("Time range", choices, isRecent ? from : "own", (start) => go({ from: start, to: "" }))}
    ${end("From", from, (time) => go({ from: time }))} ${end("To", to, (time) => go({ to: time }))}
    <span class="muted">UTC</span> ${fieldPicker()} ${withoutTime()}
    ${Date.parse(`${from} UTC`) > Date.parse(`${to} UTC`) && to.includes(":") ? html`<span id="reversed" class="error">From lies after To, so the range is empty.</span>` : nothing}
  </div>`;
}

function fieldPicker() {
  const choices = timeFields().map((name) => [name, `By ${name}`]);
  return choices.length > 1
    ? picker("Field of the time", choices, timeField() ?? "", (time) => go({ time }))
    : nothing;
}

function withoutTime() {
  const field = fields().find(({ name }) => name === timeField());
  const lacking = field && (scope()?.documentCount ?? 0) - field.documentCount;
  return lacking && lacking > 0 && !schema().isLoading
    ? html`<span id="timeless" class="muted">No range or bar holds the ${plural(lacking, "document")} without <bdi>${field.name}</bdi>.</span>`
    : nothing;
}

/** @param {string} label @param {string} time @param {(time: string) => unknown} action */
const end = (label, time, action) =>
  html`<label class="row"><span class="muted">${label}</span>
    <input dir="ltr" spellcheck="false" placeholder="YYYY-MM-DD hh:mm" .value=${time} @change=${changing(({ value }) => action(value.trim()))} />
  </label>`;
