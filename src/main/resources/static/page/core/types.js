// The parts of the service's answers that the page reads.

/**
 * @typedef {Record<string, string | number | boolean | string[] | null | undefined>} Parameters
 * @typedef {{code: string, detail: string}} Failure
 * @typedef {{name: string, analyzer: string, storeText: boolean, documentCount: number,
 *   tokenCount: number, generation: number}} Index
 * @typedef {Failure & {document: string, sample?: string}} Skip
 * @typedef {{id: string, index: string, type: string, state: string, progress: number,
 *   submittedAt: string, input: {names: string[], count: number, mirror: string | null},
 *   retryOf: string | null, result: Record<string, any> | null, skipped: Skip[],
 *   error: Failure | null, hadoop: {trackingUrl: string | null} | null}} Job
 * @typedef {{name: string, index: string, paths: string[], every: string, maxAge: string | null,
 *   unit: string | null, charset: string | null, state: string, lastPass: string | null,
 *   nextPass: string, skipped: Skip[], error: Failure | null}} Mirror
 * @typedef {{name: string, type: string, documentCount: number, isEpoch?: boolean}} Field
 * @typedef {{value: string, documentCount: number, stats?: Record<string, any>}} Group
 * @typedef {{before: string, match: string, after: string, line: number, cutBefore?: boolean,
 *   cutAfter?: boolean}} Snippet
 * @typedef {{document: string, line: number, text: string, parts?: string[]}} Line
 * @typedef {{index?: string, document: string}} Found
 * @typedef {Snippet & Found & {linesBefore?: Line[], linesAfter?: Line[]}} Match
 * @typedef {Found & {count: number, score: number, snippets?: Snippet[], lines?: Line[],
 *   hasMoreLines?: boolean, fields?: Record<string, string | string[]>}} Hit
 */
export {};
