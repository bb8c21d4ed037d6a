// Saving a whole answer as a file.
import { call } from "../core/api.js";
import { html } from "../core/draw.js";
import { button, loading, problem } from "../core/parts.js";
import { Action } from "../core/work.js";
import { submitTyped } from "./box.js";
import { scope, within } from "./scope.js";

/**
 * @import {Question} from "../core/address.js"
 * @import {Parameters} from "../core/types.js"
 * @typedef {keyof typeof FORMATS} Format
 */

const FORMATS = {
  text: { label: "text", extension: "txt" },
  csv: { label: "CSV", extension: "csv" },
  jsonl: { label: "JSON Lines", extension: "jsonl" },
};

export class Downloads {
  #saving = new Action();

  /**
   * @param {string} name what the file holds
   * @param {(asked: Question, format: Format) => [string, Parameters]} request
   */
  constructor(name, request) {
    this.name = name;
    this.request = request;
  }

  /** @param {Format[]} formats */
  buttons(formats) {
    return html`<span class="row downloads"><span class="muted">Download</span>
        ${formats.map((format) => button(FORMATS[format].label, () => this.#saving.run(() => this.#save(format)), "link", `Download the ${this.name} as ${FORMATS[format].label}`))}
      </span>
      ${loading(this.#saving.isBusy)} ${problem(this.#saving.error)}`;
  }

  /** It first asks what is in the box, so that the page and the file show the same. @param {Format} format */
  async #save(format) {
    const [path, parameters] = this.request(submitTyped(), format);
    const from = scope();
    if (!from) return;
    const file = await call("GET", path, within(from, { ...parameters, format }), { asFile: true });
    const href = URL.createObjectURL(file);
    const download = `${this.name}.${FORMATS[format].extension}`;
    Object.assign(document.createElement("a"), { href, download }).click();
    URL.revokeObjectURL(href);
  }
}
