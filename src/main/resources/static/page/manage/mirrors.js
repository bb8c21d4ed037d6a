// The mirrors of the chosen index: making and changing one, and how its last pass went.
import { question } from "../core/address.js";
import { call } from "../core/api.js";
import { prompt } from "../core/dialogs.js";
import { html, nothing, repeat } from "../core/draw.js";
import { button, loading, moment, name, options, plural, problem } from "../core/parts.js";
import { inWords } from "../core/refusal.js";
import { canWrite, inPath, indexPath, isKnown, poll, service } from "../core/service.js";
import { Action } from "../core/work.js";
import { ENCODINGS, UNITS, readingInWords, readingOptions } from "./reading.js";
import { skipItem } from "./skips.js";

/** @import {Mirror} from "../core/types.js" */

const DAMAGED = "Its record is damaged, so it makes no passes. End it, and make it again.";

/** What the service tells of a mirror, and does not take as a setting. */
const REPORTED = [
  "name",
  "index",
  "state",
  "lastPass",
  "lastGoodPass",
  "nextPass",
  "lastJob",
  "skipped",
  "error",
];

const running = new Action();

const mirrors = () => (isKnown() ? service.mirrors : []);
const damaged = () => (isKnown() ? service.damagedMirrors : []);

/** @param {string} index @param {string} mirror */
const pathOf = (index, mirror) => `${indexPath(index)}/mirrors/${inPath(mirror)}`;

/** It is empty if all is well. @param {Mirror} mirror */
function troubleOf({ error, state, lastPass }) {
  if (error) return inWords(error);
  return state === "incomplete" && lastPass ? "Some files cannot be read." : "";
}

/** The name of each mirror that needs a person's help, and why. */
export const mirrorTroubles = () =>
  [
    ...damaged().map((mirror) => [mirror, DAMAGED]),
    ...mirrors().map((mirror) => [mirror.name, troubleOf(mirror)]),
  ].filter(([, trouble]) => trouble);

/** It is empty unless there are mirrors, and all are up to date. */
export const mirrorsInGoodOrder = () =>
  mirrors().length > 0 &&
  damaged().length === 0 &&
  mirrors().every(({ state }) => state === "current")
    ? `${plural(mirrors().length, "mirror")} up to date`
    : "";

export function mirrorsPanel() {
  const { index } = question();
  if (!canWrite() && mirrors().length + damaged().length === 0) return nothing;
  return html`<section aria-labelledby="mirrors-heading" tabindex="-1">
    <h2 id="mirrors-heading">Mirrors</h2>
    <p class="muted">A mirror keeps the index equal to a folder as files come, grow and go.</p>
    <ul>
      ${damaged().map((mirror) => html`<li class="mirror">${name(mirror)} ${problem(DAMAGED)} <div class="row">${canWrite() ? endButton(index, mirror) : nothing}</div></li>`)}
      ${repeat(mirrors(), (mirror) => mirror.name, card)}
    </ul>
    ${loading(running.isBusy)} ${problem(running.error)} ${canWrite() ? button("New mirror…", () => create(index)) : nothing}
  </section>`;
}

/** @param {Mirror} mirror */
function card(mirror) {
  const { index, skipped, lastPass } = mirror;
  const run = () => call("POST", `${pathOf(index, mirror.name)}/run`, { wait: true }).then(poll);
  const buttons = () =>
    html`<div class="row">${button("Run now", () => running.run(run))} ${button("Change…", () => change(mirror))} ${endButton(index, mirror.name)}</div>`;
  return html`<li class="mirror">
    <p>${name(mirror.name)} · every ${mirror.every}${mirror.maxAge ? ` · keeps ${mirror.maxAge}` : ""}</p>
    ${mirror.paths.map((path) => html`<p class="muted"><bdi>${path}</bdi></p>`)}
    <p>${lastPass ? html`Last ran ${moment(lastPass)}, next ${moment(mirror.nextPass)}` : "Running for the first time"}</p>
    ${mirror.state === "current" ? html`<p>Up to date${skipped.length > 0 ? ", but for what it left out:" : "."}</p>` : nothing}
    ${problem(troubleOf(mirror))}
    ${skipped.length > 0 ? html`<ul class="skipped" tabindex="0">${skipped.map((skip) => skipItem(skip))}</ul>` : nothing}
    ${canWrite() ? buttons() : nothing}
  </li>`;
}

/** A value that was set through the API must stay among the choices. @param {string[][]} choices @param {unknown} value */
function choicesWith(choices, value) {
  const chosen = String(value ?? "");
  return options(
    choices.some(([known]) => known === chosen) ? choices : [...choices, [chosen]],
    chosen,
  );
}

/** @param {Record<string, any>} settings */
const settingsForm = ({ paths, every, maxAge, unit, charset }) =>
  html`<label>Folders, one on each line <textarea name="paths" required rows="2" dir="ltr" spellcheck="false" placeholder="hdfs://nn/logs/app" .value=${paths.join("\n")}></textarea></label>
    <label>Pause between looks <input name="every" required value=${every} /></label>
    <label>Drop files older than <input name="maxAge" placeholder="never, or such as 30d" value=${maxAge ?? ""} /></label>
    <label>One document is <select name="unit">${choicesWith(UNITS, unit)}</select></label>
    <label>Encoding <select name="charset">${choicesWith([["", "UTF-8"], ...ENCODINGS], charset)}</select></label>`;

/** @param {string} path @param {Record<string, unknown>} settings those that the form lacks @param {Record<string, string>} form */
async function save(path, settings, { paths, every, maxAge, unit, charset }) {
  const json = {
    ...settings,
    paths: paths
      .split("\n")
      .map((each) => each.trim())
      .filter(Boolean),
    every: every.trim(),
    maxAge: maxAge.trim() || null,
    unit: unit || null,
    charset: charset || null,
  };
  await call("PUT", path, {}, { json });
  await poll();
}

/** @param {string} index */
function create(index) {
  const { hidden, year, ...reading } = readingOptions();
  const settings = {
    ...reading,
    hidden: Boolean(hidden),
    year: year ? Number(year) : null,
    paths: [],
    every: "10m",
  };
  return prompt({
    title: `Mirror a folder into ${index}`,
    button: "Start mirroring",
    body: () => html`<label>Name <input name="mirror" required autocapitalize="off" spellcheck="false" /></label>
      ${settingsForm(settings)}
      ${readingInWords() ? html`<p class="muted">From “How to read them”: ${readingInWords()}.</p>` : nothing}`,
    action(form) {
      const mirror = form.mirror.trim();
      if (mirrors().some((known) => known.name === mirror))
        throw new Error("A mirror of this name exists already.");
      return save(pathOf(index, mirror), settings, form);
    },
  });
}

/** @param {Mirror} mirror */
function change(mirror) {
  const settings = Object.fromEntries(
    Object.entries(mirror).filter(([key, value]) => !REPORTED.includes(key) && String(value ?? "")),
  );
  return prompt({
    title: `Change the mirror ${mirror.name}`,
    button: "Save",
    body: () => html`${settingsForm(settings)}
      <p class="muted">The documents of a folder that you take out are removed.</p>`,
    action: (form) => save(pathOf(mirror.index, mirror.name), settings, form),
  });
}

/** @param {string} index @param {string} mirror */
const endButton = (index, mirror) =>
  button("End…", () =>
    prompt({
      title: "End this mirror?",
      button: "End the mirror",
      isDangerous: true,
      body: () =>
        html`<p>The documents of ${name(mirror)} stay, but no longer follow its folder.</p>`,
      action: () => call("DELETE", pathOf(index, mirror)).then(poll),
    }),
  );
