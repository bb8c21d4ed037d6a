// Which fields the asked indexes have, and what the page makes of that.
import { question } from "../core/address.js";
import { Answer } from "../core/work.js";
import { read, scope } from "./scope.js";

/** @import {Field} from "../core/types.js" @import {Scope} from "./scope.js" */

/** Files, office documents and mails have these too, so they are no sign of a log or a table. */
const OF_ANY_DOCUMENT = /^(file\..*|title|author|date|from|to|url)$/;

/** Loggers such as pino and zap write the time under such a name, as a number since 1970. */
const OF_AN_EPOCH = /^[@_]?(time|ts|timestamp)$/i;

/** The service reads numbers as times from this second on. */
const FIRST_EPOCH_SECOND = 3e8;

const FIRST_COLUMNS = 4;

/** @type {Answer<{fields: Field[]}>} */
const listed = new Answer();

export function schema() {
  const from = scope();
  if (from) listed.want(from.identity, from.version, (signal) => loadFields(from, signal));
  return listed;
}

/** @param {Scope} from @param {AbortSignal} signal */
async function loadFields(from, signal) {
  /** @type {{fields: Field[]}} */
  const page = await read(from, "fields", { limit: 1000 }, signal);
  for (const field of page.fields) {
    if (field.type !== "number" || !OF_AN_EPOCH.test(field.name)) continue;
    const stat = `max:${field.name}`;
    const { groups } = await read(from, "counts", { stat, lenient: true }, signal);
    field.isEpoch = groups[0]?.stats[stat] >= FIRST_EPOCH_SECOND;
  }
  return page;
}

/** A time as the service gives it: text, or seconds to nanoseconds since 1970. @param {unknown} time */
export function millisOf(time) {
  if (!Number.isFinite(Number(time))) return Date.parse(String(time));
  let millis = Number(time) * 1000;
  while (millis >= 1e13) millis /= 1000;
  return millis >= FIRST_EPOCH_SECOND * 1000 ? millis : NaN;
}

/** It is empty until they have loaded. */
export const fields = () => (scope() && schema().value?.fields) || [];

/** When a file was last changed seldom says when its events happened, so that does not count. */
export const timeFields = () =>
  fields()
    .filter(({ type, name, isEpoch }) => isEpoch || (type === "time" && name !== "file.modified"))
    .sort((one, other) => other.documentCount - one.documentCount)
    .map(({ name }) => name);

export const timeField = () =>
  timeFields().find((name) => name === question().time) ?? timeFields().at(0);

/** What `/rows` calls a document's whole text: `text`, unless a field has that name. */
export function textColumn() {
  const taken = new Set(fields().map(({ name }) => name));
  let column = "text";
  while (taken.has(column)) column = `_${column}`;
  return column;
}

/** A log, which has the field `time`, says all in its text. A table starts with a few of its columns. */
export function chosenColumns() {
  const { column } = question();
  if (column.length > 0 || timeField() === "time") return column;
  return fields()
    .flatMap(({ name }) => (name.startsWith("file.") || name === timeField() ? [] : name))
    .slice(0, FIRST_COLUMNS);
}

export const viewName = () =>
  question().view ||
  (fields().every(({ name }) => OF_ANY_DOCUMENT.test(name)) ? "lookup" : "events");
