// The query box and its results. What is asked is kept in the address, so that it can be shared.
import { call } from "./api.js";
import { byId, onSubmit } from "./dom.js";
import { currentIndex } from "./indexes.js";
import { views } from "./views.js";

const COMPLETION_DELAY_MS = 120;
const input = byId("query");
const more = byId("more");
const plain = byId("plain");
const radios = byId("views").elements;

let index = null;
let asked = { view: "lookup", text: "" };
let pastFirstPage = false;
let loading = new AbortController();
let completing = new AbortController();

/** Asks again, of an index that has changed. It is missing if it does not exist yet. */
export function showIndex(changed) {
  const keepsPlace = pastFirstPage && changed?.name === index?.name;
  index = changed;
  if (!keepsPlace) run();
}

export function setUpQuery() {
  const address = new URLSearchParams(location.hash.slice(1));
  const view = address.get("view");
  plain.checked = address.has("plain");
  setQuestion(Object.hasOwn(views, view) ? view : "lookup", address.get("q") ?? "");

  byId("views").onchange = ({ target }) =>
    ask(target.value, target.value === "terms" ? "" : input.value);
  onSubmit(byId("query-form"), () => ask(asked.view, input.value));
  plain.onchange = () => ask(asked.view, input.value);
  input.oninput = (event) => {
    // Picking a completion is not typing: browsers give it no input type, or this one.
    if ((event.inputType ?? "insertReplacementText") === "insertReplacementText") {
      ask(asked.view, input.value);
    } else {
      complete();
    }
  };
}

function ask(view, text) {
  setQuestion(view, text);
  run();
}

function setQuestion(view, text) {
  asked = { view, text: text.trim() };
  const { label, placeholder, button, completes, hasSyntax } = views[view];
  for (const radio of radios) radio.checked = radio.value === view;
  Object.assign(input, { value: text, placeholder, ariaLabel: label });
  input.setAttribute("list", completes ? "completions" : "");
  byId("ask").textContent = button;
  byId("syntax").hidden = !hasSyntax;
}

function run() {
  const { view, text } = asked;
  const address = new URLSearchParams({ index: currentIndex(), view, q: text });
  if (plain.checked) address.set("plain", "true");
  history.replaceState(null, "", `#${address}`);
  loading.abort();
  loading = new AbortController();
  pastFirstPage = false;

  const hint = index ? !text && views[view].hint : "Add some documents, then look a word up here.";
  if (hint) {
    show([hint], []);
  } else {
    loadPage({ text, plain: plain.checked, index, scale: newScale(), lookUp }, null);
  }
}

function show(summary, rows) {
  byId("query-error").textContent = "";
  byId("summary").replaceChildren(...summary);
  byId("results").replaceChildren(...rows);
  more.hidden = true;
}

function lookUp(term) {
  ask("lookup", term);
  input.focus();
}

/** Rows come largest first, so each bar is drawn as a share of the first. */
function newScale() {
  let largest;
  return (value) => value / (largest ??= value) || 0;
}

/** Behind an Ingress, a replica may answer that has yet to see this generation, or the index. */
async function caughtUp(generation, request) {
  for (let tries = 0; tries < 4; tries++) {
    try {
      const page = await request();
      if (!(page.generation < generation)) return page;
    } catch (error) {
      if (error.code !== "index_not_found") throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, 500));
  }
  return request();
}

async function loadPage(question, cursor) {
  const { signal } = loading;
  const { name, generation } = question.index;
  const get = (path, parameters) =>
    caughtUp(cursor ? 0 : generation, () =>
      call("GET", path, { ...parameters, index: name, cursor }, { signal }),
    );
  more.onclick = null;
  try {
    const { summary, rows, next } = await views[asked.view].load({ ...question, get });
    if (cursor) {
      pastFirstPage = true;
      byId("results").append(...rows);
    } else {
      show(summary, rows);
    }
    more.hidden = !next;
    more.onclick = () => loadPage(question, next);
  } catch (error) {
    if (signal.aborted) return;
    show([], []);
    byId("query-error").textContent = error.message;
  }
}

function complete() {
  completing.abort();
  completing = new AbortController();
  const { signal } = completing;
  const prefix = input.value.trim();
  if (!index || !prefix || !views[asked.view].completes) return;
  const parameters = { index: index.name, prefix, sort: "count", limit: 8 };
  setTimeout(async () => {
    // Half a word is no error to report: it merely has no completions.
    const page = await call("GET", "terms", parameters, { signal }).catch(() => ({ terms: [] }));
    if (signal.aborted) return;
    byId("completions").replaceChildren(...page.terms.map(({ term }) => new Option("", term)));
  }, COMPLETION_DELAY_MS);
}
