// The mirrors of the chosen index: making one, and how its last pass went.
import { question } from "../core/address.js";
import { call } from "../core/api.js";
import { prompt } from "../core/dialogs.js";
import { html, nothing, repeat } from "../core/draw.js";
import { button, loading, moment, name, problem } from "../core/parts.js";
import { inWords } from "../core/refusal.js";
import { indexPath, isKnown, poll, service } from "../core/service.js";
import { Action } from "../core/work.js";
import { readingInWords, readingOptions } from "./reading.js";

/** @import {Mirror} from "../core/types.js" */

const running = new Action();

/** @param {string} mirror */
const pathOf = (mirror, index = question().index) =>
  `${indexPath(index)}/mirrors/${encodeURIComponent(mirror)}`;

export const mirrorsPanel = () =>
  html`<section aria-labelledby="mirrors-heading" tabindex="-1">
    <h2 id="mirrors-heading">Mirrors</h2>
    <p class="muted">A mirror keeps the index equal to a folder as files come and go.</p>
    <ul>${repeat(isKnown() ? service.mirrors : [], (mirror) => mirror.name, card)}</ul>
    ${loading(running.isBusy)} ${problem(running.error)} ${button("New mirror…", () => create(question().index))}
  </section>`;

/** @param {Mirror} mirror */
const card = (mirror) =>
  html`<li class="mirror">
    <p>${name(mirror.name)} · every ${mirror.every}${mirror.maxAge ? ` · keeps ${mirror.maxAge}` : ""}</p>
    ${mirror.paths.map((path) => html`<p class="muted"><bdi>${path}</bdi></p>`)}
    <p>${mirror.lastPass ? html`Last ran ${moment(mirror.lastPass)}, next ${moment(mirror.nextPass)}` : "Running for the first time"}</p>
    ${mirror.state === "current" ? html`<p>Up to date.</p>` : nothing}
    ${mirror.state === "incomplete" && mirror.lastPass ? html`<p class="error">Some files cannot be read.</p>` : nothing}
    ${mirror.error ? html`<p class="error">${inWords(mirror.error)}</p>` : nothing}
    <div class="row">
      ${button("Run now", () => running.run(() => call("POST", `${pathOf(mirror.name)}/run`, { wait: true }).then(poll)))}
      ${button("End…", () => end(mirror))}
    </div>
  </li>`;

const create = (/** @type {string} */ index) =>
  prompt({
    title: `Mirror a folder into ${index}`,
    button: "Start mirroring",
    body: () => html`<label>Name <input name="mirror" required autocapitalize="off" spellcheck="false" /></label>
      <label>Folder <input name="path" required dir="ltr" spellcheck="false" placeholder="hdfs://nn/logs/app" /></label>
      <label>Pause between looks <input name="every" required value="10m" /></label>
      <label>Drop files older than <input name="maxAge" placeholder="never, or such as 30d" /></label>
      <p class="muted">Reading: ${readingInWords() || "as each file’s type suggests"}. Change that under “How to read them”.</p>`,
    async action({ mirror, path, every, maxAge }) {
      if (service.mirrors.some((known) => known.name === mirror.trim()))
        throw new Error("A mirror of this name exists already.");
      const { hidden, ...reading } = readingOptions();
      const json = {
        ...reading,
        hidden: Boolean(hidden),
        paths: [path.trim()],
        every: every.trim(),
        maxAge: maxAge.trim() || null,
      };
      await call("PUT", pathOf(mirror.trim(), index), {}, { json });
      await poll();
    },
  });

/** @param {Mirror} mirror */
const end = (mirror, path = pathOf(mirror.name)) =>
  prompt({
    title: "End this mirror?",
    button: "End the mirror",
    isDangerous: true,
    body: () =>
      html`<p>The documents of ${name(mirror.name)} stay, but no longer follow its folder.</p>`,
    action: () => call("DELETE", path).then(poll),
  });
