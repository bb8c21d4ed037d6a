// The options for reading files. Uploads, imports and new mirrors all use them.
import { html, nothing, redraw } from "../core/draw.js";
import { button, options, submitting, valuesOf } from "../core/parts.js";

export const UNITS = [
  ["", "as the file’s type suggests"],
  ["file", "a whole file"],
  ["line", "a line"],
  ["event", "an event of a log, with its stack trace"],
  ["record", "a record of a table or of JSON"],
];

const DATE_ORDERS = [
  ["", "as the file shows"],
  ["dmy", "2 December"],
  ["mdy", "February 12"],
];
const DECIMAL_MARKS = [
  ["", "as the file shows"],
  ["point", "1250"],
  ["comma", "one and a quarter"],
];

/** Both Java and browsers know these by these names. */
export const ENCODINGS = [
  ["windows-1252", "Western (windows-1252)"],
  ["windows-1250", "Central European (windows-1250)"],
  ["windows-1251", "Cyrillic (windows-1251)"],
  ["KOI8-R", "Cyrillic (KOI8-R)"],
  ["windows-1253", "Greek (windows-1253)"],
  ["windows-1254", "Turkish (windows-1254)"],
  ["windows-1255", "Hebrew (windows-1255)"],
  ["windows-1256", "Arabic (windows-1256)"],
  ["GBK", "Simplified Chinese (GBK)"],
  ["Big5", "Traditional Chinese (Big5)"],
  ["Shift_JIS", "Japanese (Shift_JIS)"],
  ["EUC-JP", "Japanese (EUC-JP)"],
  ["EUC-KR", "Korean (EUC-KR)"],
  ["UTF-16LE", "UTF-16"],
  ["UTF-8", "UTF-8, without the broken bytes"],
  ["auto", "Let the service guess"],
];

/** @type {Record<string, (value: string) => string>} */
const SIGNS = {
  unit: (unit) => `by ${unit}`,
  charset: (charset) => `encoding ${charset}`,
  idPrefix: (prefix) => `ids start with ${prefix}`,
  pattern: () => "fields by a pattern",
  textField: (field) => `text from ${field}`,
  idField: (field) => `ids from ${field}`,
  delimiter: (delimiter) => `cells parted by ${delimiter}`,
  dateOrder: (order) => (order === "dmy" ? "day first" : "month first"),
  decimal: (mark) => `decimal ${mark}`,
  zone: (zone) => `times in ${zone}`,
  year: (year) => `year ${year}`,
  hidden: () => "hidden files too",
};

/** @type {Record<string, string>} */
let chosen = {};

export const readingOptions = () => chosen;

/** It is empty if no option is set. */
export const readingInWords = () =>
  Object.entries(chosen)
    .map(([option, value]) => SIGNS[option](value))
    .join(", ");

const form = () => /** @type {HTMLFormElement} */ (document.getElementById("read-options"));

function update() {
  chosen = Object.fromEntries(Object.entries(valuesOf(form())).filter(([, value]) => value));
  redraw();
}

function reset() {
  form().reset();
  update();
}

export const readingForm = () =>
  html`<details>
      <summary>How to read them</summary>
      <form id="read-options" class="fields" @input=${update} @submit=${submitting(update)}>
        <label>One document is <select name="unit">${options(UNITS)}</select></label>
        <label>Encoding <select name="charset">${options([["", "UTF-8"], ...ENCODINGS])}</select></label>
        <label>Zone of times that name none <input name="zone" dir="ltr" placeholder="UTC, or such as Europe/Berlin" /></label>
        <label>Year of times that name none <input name="year" type="number" placeholder="by the file’s own time" /></label>
        <label>02/12/2026 is <select name="dateOrder">${options(DATE_ORDERS)}</select></label>
        <label>1,250 is <select name="decimal">${options(DECIMAL_MARKS)}</select></label>
        <label>A table’s cells are parted by <input name="delimiter" placeholder="what its first rows show" /></label>
        <label>A record’s text is its field <input name="textField" dir="auto" placeholder="all fields" /></label>
        <label>A record’s id is its field <input name="idField" dir="auto" placeholder="none: its file and line" /></label>
        <label>Put before each id <input name="idPrefix" dir="auto" placeholder="nothing" /></label>
        <label>Fields of a line, as named groups
          <input name="pattern" dir="ltr" spellcheck="false" placeholder=${"(?<time>\\S+) (?<level>\\S+)"} />
        </label>
        <label class="tick"><input name="hidden" type="checkbox" value="true" /> Hidden files too</label>
      </form>
    </details>
    ${
      readingInWords()
        ? html`<p id="options-in-use" class="chip">Reading: ${readingInWords()} ${button("×", reset, "link", "Reset the options")}</p>`
        : nothing
    }`;
