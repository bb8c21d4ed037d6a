// The time range of the question: relative to now, or typed.
import { go, question } from "../core/address.js";
import { html, nothing } from "../core/draw.js";
import { changing, picker } from "../core/parts.js";
import { timeField } from "../ask/schema.js";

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
    <span class="muted">UTC</span>
  </div>`;
}

/** @param {string} label @param {string} time @param {(time: string) => unknown} action */
const end = (label, time, action) =>
  html`<label class="row"><span class="muted">${label}</span>
    <input dir="ltr" spellcheck="false" placeholder="YYYY-MM-DD hh:mm" .value=${time} @change=${changing(({ value }) => action(value.trim()))} />
  </label>`;
