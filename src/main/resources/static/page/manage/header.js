// The top of the page: choosing, creating and removing an index, and the key.
import { encode, go, question } from "../core/address.js";
import { askForKey, call, currentKey, forgetKey } from "../core/api.js";
import { prompt } from "../core/dialogs.js";
import { html, nothing, repeat } from "../core/draw.js";
import { button, changing, name, options, plural, tick, toggled } from "../core/parts.js";
import { canWrite, currentIndex, indexPath, isKnown, poll, service } from "../core/service.js";
import { Answer } from "../core/work.js";
import { mirrorsInGoodOrder } from "./mirrors.js";

/** @import {Index} from "../core/types.js" */

/** @type {Record<string, string>} */
const ANALYZERS = {
  standard: "standard: any language, case ignored",
  folding: "folding: the same, accents ignored",
  whitespace: "whitespace: exactly as written",
};

export function header() {
  const chosen = question().index;
  const index = currentIndex();
  const names = [...new Set(["default", chosen, ...service.names])].sort();
  return html`<header>
    <h1><img src="page/icon.svg" alt="" width="26" height="26" />Termdex</h1>
    <div class="index-picker">
      <label for="index">Index</label>
      <select id="index" @change=${changing(({ value }) => choose(value))}>
        ${repeat(
          names,
          (each) => each,
          (each) => options([[each]], chosen),
        )}
      </select>
      ${index ? furtherIndexes() : nothing} ${canWrite() ? button("New…", create) : nothing}
      ${canWrite() && index ? button("Remove…", () => remove(index)) : nothing}
    </div>
    <p id="index-summary" class="muted">${index ? summary(index) : isKnown() ? "no such index yet" : ""}</p>
    <nav>
      ${currentKey() ? button("Forget key", forgetKey) : nothing}
      ${currentKey() || service.error ? button("API key…", changeKey) : nothing}
      <a href="swagger-ui.html">Swagger UI</a>
    </nav>
  </header>`;
}

/** @param {Index} index */
const summary = ({ documentCount, tokenCount, analyzer }) =>
  [
    plural(documentCount, "document"),
    plural(tokenCount, "token"),
    analyzer,
    mirrorsInGoodOrder(),
    service.isReplica && "read-only copy",
  ]
    .filter(Boolean)
    .join(" · ");

function furtherIndexes() {
  const { index, also } = question();
  const others = [...new Set([...also, ...service.names])].filter((each) => each !== index).sort();
  if (others.length === 0) return nothing;
  const body = () =>
    html`<div class="choices">${others.map((each) => tick(each, question().also.includes(each), (isIn) => go({ also: toggled(question().also, each, isIn) })))}</div>`;
  const label =
    also.length > 0 ? `and ${also.length === 1 ? also[0] : `${also.length} more`}…` : "Also ask…";
  return button(label, () => prompt({ title: "Also ask these indexes", button: "Done", body }));
}

/** What names a field would not fit another index, so only the words and the view are kept. @param {string} index */
function choose(index) {
  const { view, q, plain } = question();
  location.hash = encode({ index, view, q, plain }).toString();
}

const changeKey = () => askForKey("It is kept until you close this tab.");

/** The service's description of itself lists the languages that it has. @type {Answer<string[]>} */
const analyzers = new Answer();

function analyzerChoices() {
  analyzers.want(
    "",
    0,
    async () =>
      (await call("GET", "v3/api-docs")).components.schemas.NewIndex.properties.analyzer.enum,
  );
  const names = analyzers.value ?? Object.keys(ANALYZERS);
  return options(
    names.map((each) => [each, ANALYZERS[each] ?? `${each}: stems, no stop words`]),
    "standard",
  );
}

async function create() {
  await prompt({
    title: "New index",
    button: "Create",
    body: () => html`<label>Name <input name="index" required autocapitalize="off" spellcheck="false" /></label>
      <label>Analyzer
        <select name="analyzer">${analyzerChoices()}</select>
      </label>`,
    async action({ index, analyzer }) {
      if (service.names.includes(index.trim()))
        throw new Error("An index of this name exists already.");
      await call("PUT", indexPath(index.trim()), {}, { json: { analyzer } });
      choose(index.trim());
      await poll();
    },
  });
}

/** @param {Index} index */
const remove = (index) =>
  prompt({
    title: "Remove this index?",
    button: "Remove the index",
    isDangerous: true,
    body: () => html`<p>
      ${name(index.name)} and its ${plural(index.documentCount, "document")} will be gone for good. Your own files stay
      where they are.
    </p>`,
    async action() {
      await call("DELETE", indexPath(index.name));
      choose("default");
      await poll();
    },
  });
