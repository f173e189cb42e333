export interface Options {
  /** The Merkle root that you trust, in hex, or one for each source's id. Without it, verses are proved to the site's own. */
  root?: string | Record<string, string>;
  /** The agent hash of the publisher that you trust. It must have signed the source's root. */
  publisher?: string;
  /** A source's id. By default it is the source that has `root`, or else the site's default. */
  source?: string;
  /** False skips the proofs. */
  verify?: boolean;
  /** False refuses a source that is not pinned. */
  drafts?: boolean;
  /** Takes the place of the global `fetch`. */
  fetch?: typeof fetch;
}

/** A document of the API. `verified` is true only if all of it was proved. A search's hits each have their own too. */
export type Checked<Document> = {
  [Key in keyof Document]: Key extends "hits" | "near" ? (Document[Key] extends Array<infer Row> ? Array<Row & { verified: boolean }> : never) : Document[Key];
} & { verified: boolean };

export interface ProblemDocument {
  type: string;
  /** The error's code, such as `verse_out_of_range` or `proof_failed`. */
  title: string;
  status: number;
  detail: string;
  max?: number;
  suggestion?: string;
}

/** The only error that a client throws. */
export class HarnessError extends Error {
  constructor(problem: ProblemDocument, cause?: unknown);
  problem: ProblemDocument;
}
