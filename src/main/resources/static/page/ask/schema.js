// Which fields the asked indexes have, and what the page makes of that.
import { question } from "../core/address.js";
import { Answer } from "../core/work.js";
import { read, scope } from "./scope.js";

/** @import {Field} from "../core/types.js" */

/** Files, office documents and mails have these too, so they are no sign of a log or a table. */
const OF_ANY_DOCUMENT = /^(file\..*|title|author|date|from|to|url)$/;

const FIRST_COLUMNS = 4;

/** @type {Answer<{fields: Field[]}>} */
const listed = new Answer();

export function schema() {
  const from = scope();
  if (from)
    listed.want(from.identity, from.version, (signal) =>
      read(from, "fields", { limit: 1000 }, signal),
    );
  return listed;
}

/** It is empty until they have loaded. */
export const fields = () => (scope() && schema().value?.fields) || [];

/** When a file was last changed seldom says when its events happened, so that does not count. */
export const timeField = () =>
  fields()
    .filter(({ type, name }) => type === "time" && name !== "file.modified")
    .sort((one, other) => other.documentCount - one.documentCount)
    .at(0)?.name;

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
