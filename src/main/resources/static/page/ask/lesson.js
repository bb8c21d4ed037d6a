// The job's steps, for text that the person types. The service runs the real job on it.
import { go, question } from "../core/address.js";
import { call } from "../core/api.js";
import { html, nothing } from "../core/draw.js";
import { loading, options, problem, submitting } from "../core/parts.js";
import { currentIndex } from "../core/service.js";
import { Answer } from "../core/work.js";
import { SAMPLES } from "../manage/add.js";

/**
 * @typedef {{term: string, split: number, partition: number, document: string, position: number,
 *   postings: {document: string, count: number}[]}} Pair
 * @typedef {Record<"map" | "combine" | "partition" | "shuffle" | "reduce", Pair[]>} Steps
 */

/** @type {Answer<Steps>} */
const steps = new Answer();

/** @param {Pair} pair */
const postings = (pair) =>
  pair.postings.map(({ document, count }) => `${document}: ${count}`).join(", ");

/** @param {Pair} pair */
const mapper = ({ split }) => `Mapper ${split}`;

/** @param {Pair} pair */
const reducer = ({ partition }) => `Reducer ${partition}`;

export function lesson() {
  const analyzer = currentIndex()?.analyzer;
  const { sentences, reducers } = question();
  const input = { text: sentences || SAMPLES.join("\n"), reducers: reducers || "2" };
  const documents = input.text
    .split("\n")
    .filter((line) => line.trim())
    .map((text, number) => ({ id: `${number}.txt`, text }));
  steps.want([input, analyzer], 0, (signal) =>
    call(
      "POST",
      "explain",
      { analyzer, partitions: input.reducers },
      { json: { documents }, signal },
    ),
  );
  const run = submitting(({ text, reducers }) => go({ sentences: text, reducers }));
  return html`<form class="fields" @submit=${run}>
      <label>Each line is a document <textarea name="text" rows="4" dir="auto" required .value=${input.text}></textarea></label>
      <div class="row">
        <button class="primary">Run the job</button>
        <select name="reducers" aria-label="Reducers">${options(
          [
            ["1", "1 reducer"],
            ["2", "2 reducers"],
            ["4", "4 reducers"],
          ],
          input.reducers,
        )}</select>
      </div>
    </form>
    ${loading(steps.isLoading)} ${problem(steps.error)} ${steps.value ? drawing(steps.value) : nothing}`;
}

/** @param {Steps} pairs */
const drawing = ({ map, combine, partition, shuffle, reduce }) =>
  html`<ol id="steps">
    ${step("Map", "Each word gives a pair: the term, and where it stands.", map, mapper, (pair) => `${pair.document} at ${pair.position}`)}
    ${step("Combine", "Each mapper gathers its own pairs by term.", combine, mapper, postings)}
    ${step("Partition", "A hash of the term picks its reducer.", partition, reducer, () => "")}
    ${step("Shuffle", "Each reducer gets its records from all mappers, sorted by term.", shuffle, reducer, (pair) => `${postings(pair)}, from mapper ${pair.split}`)}
    ${step("Reduce", "Each term’s pairs are joined into its list of documents.", reduce, reducer, postings)}
  </ol>`;

/**
 * @param {string} title @param {string} meaning @param {Pair[]} pairs
 * @param {(pair: Pair) => string} taskOf @param {(pair: Pair) => string} valueOf
 */
const step = (title, meaning, pairs, taskOf, valueOf) =>
  html`<li class="step">
    <h3>${title}</h3>
    <p class="muted">${meaning}</p>
    ${[...new Set(pairs.map(taskOf))].sort().map(
      (task) =>
        html`<table>
          <caption>${task}</caption>
          <tbody>${pairs.filter((pair) => taskOf(pair) === task).map((pair) => html`<tr><th scope="row"><bdi>${pair.term}</bdi></th><td>${valueOf(pair)}</td></tr>`)}</tbody>
        </table>`,
    )}
  </li>`;
