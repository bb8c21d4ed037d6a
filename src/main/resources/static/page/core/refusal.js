// The service's errors name the parameters of its API. These say the same in terms of the page.

/** @import {Failure} from "./types.js" */

/** @type {Record<string, string | ((detail: string) => string)>} */
const WORDS = {
  all_skipped: "None of these files could be read.",
  binary: "This does not look like text. If it is, choose its encoding.",
  body_too_large: "That is too much to send at once. Send it in parts, or import it by its path.",
  conflicting_options: "Those ways of reading do not go together. A pattern is for lines only.",
  cursor_expired: "The index has changed since this list began. Ask again.",
  document_not_found: "This document is no longer in the index.",

  fields_not_stored: "Some documents were added without this field. Add them again to use it.",
  index_not_found: "There is no such index.",
  invalid_parameter: (detail) =>
    detail
      .replace("'every'", "The pause")
      .replace("'maxAge'", "The age")
      .replace("'q'", "The query"),
  invalid_pattern: (detail) => `The pattern for lines does not work. ${detail}`,
  key_required: "This service needs a key.",
  no_files: (detail) =>
    detail.replace("To read them, add hidden=true.", "Tick “Hidden files too” to read them."),
  no_such_field: (detail) => detail.replace("GET /fields lists the fields", "Its fields are"),
  no_token:
    "There is nothing to look for: that is only punctuation, or words too common to be indexed.",
  not_records: "This file holds no records. Add it as a whole file, or by line.",
  overloaded: "The service is busy. Try again in a moment.",
  path_not_allowed:
    "The service may not read that path. Upload the files, or ask its operator to allow the folder.",
  query_syntax: (detail) => detail.replace(/To search for the text.*/, ""),
  query_timed_out: "That took too long. Narrow it with more words or a filter.",
  query_too_deep: "The query has too many parentheses within one another.",
  queue_full: "Too many jobs are waiting. Try again in a while.",
  read_only: "This is a read-only copy of the service. Make changes on the one that writes.",

  text_not_stored: "This index keeps no text, so it can show only counts.",
  too_many_clauses: "The query has too many words. Shorten it.",
  too_many_files:
    "Those are too many files to send at once. Send them in parts, or import their path.",
  too_many_groups: "There are too many different values to count. Narrow the question first.",
  too_much_to_explain: "That is too much to follow. Use up to ten lines and 4,000 letters.",
  undecodable: "This is not in the expected encoding.",
  unknown_charset: "There is no encoding of that name. Choose one from the list.",
  unreadable_value: (detail) => detail.replace(/(,? or)? [^.,]*lenient=true[^.]*/, ""),
  write_key_required: "Your key may only read.",
};

/** @param {Failure} failure */
export function inWords({ code, detail }) {
  const words = Object.hasOwn(WORDS, code) ? WORDS[code] : detail;
  return typeof words === "string" ? words : words(detail);
}

export class Refusal extends Error {
  /** @param {string} code @param {string} detail */
  constructor(code, detail) {
    super(inWords({ code, detail }));
    this.code = code;
  }
}

/** It is empty if the person cancelled. @param {unknown} error */
export const messageOf = (error) =>
  error instanceof Error && error.name !== "AbortError" ? error.message : "";

/** It is empty for any other error. @param {unknown} error */
export const codeOf = (error) => (error instanceof Refusal ? error.code : "");
