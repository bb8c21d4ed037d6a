// The parts of the service's answers that the page reads.

/**
 * @typedef {Record<string, string | number | boolean | string[] | null | undefined>} Parameters
 * @typedef {{code: string, detail: string}} Failure
 * @typedef {{name: string, analyzer: string, storeText: boolean, documentCount: number,
 *   tokenCount: number, generation: number, identity: string}} Index
 * @typedef {Failure & {document: string, sample?: string}} Skip
 * @typedef {{id: string, type: string, state: string, progress: number, submittedAt: string,
 *   input: {names: string[], count: number, mirror: string | null}, retryOf: string | null,
 *   result: Record<string, number> | null, skipped: Skip[], error: Failure | null,
 *   hadoop: {trackingUrl: string | null} | null}} Job
 * @typedef {{name: string, paths: string[], every: string, maxAge: string | null,
 *   state: string, lastPass: string | null, nextPass: string, error: Failure | null}} Mirror
 * @typedef {{name: string, type: string, documentCount: number}} Field
 * @typedef {{value: string, documentCount: number}} Group
 * @typedef {{before: string, match: string, after: string, line: number, cutBefore?: boolean,
 *   cutAfter?: boolean}} Snippet
 * @typedef {{document: string, line: number, text: string}} Line
 * @typedef {Snippet & {document: string, linesBefore?: Line[], linesAfter?: Line[]}} Match
 * @typedef {{document: string, count: number, score: number, snippets?: Snippet[],
 *   fields?: Record<string, string | string[]>}} Hit
 */
export {};
