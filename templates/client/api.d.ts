import type { Annotations, ChapterCrossrefs, ChapterDocument, Hit, LexiconEntry, Links, Parallel, Passages, QuartetSpan, QuoteCheck, SearchAnswer, Verse, VerseCrossrefs, WordsDocument } from "../../edge/schemas.js";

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

/** What every call takes, as its last argument. */
export interface Asking {
  /** The id of the source to read, in place of the client's. */
  source?: string;
}

export interface SearchOptions extends Asking {
  book?: string;
  testament?: string;
  limit?: number;
  offset?: number;
}

/** A document of the API. `verified` is true only if all of it was proved. */
export type Checked<Document> = Document & { verified: boolean };

/** A hit's own `verified` is that of its verse. */
export type CheckedSearch = Checked<Omit<SearchAnswer, "hits" | "near">> & Record<"hits" | "near", Checked<Hit>[]>;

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

export class Client {
  /** `url` is the site's, and by default that of the site which served this module. */
  constructor(url?: string | URL, options?: Options);
  /** One verse, such as "John 3:16". */
  verse(ref: string, options?: Asking): Promise<Checked<Verse>>;
  /** Verses, chapters, spans and lists, such as "Psalm 22:1-11, 19-21". `merkleRoot` is that of their source. */
  passage(ref: string, options?: Asking): Promise<Checked<Passages & { merkleRoot: string }>>;
  /** Each verse is proved. Which verses match is the site's word, so only the search for a reference is `verified`. */
  search(query: string, options?: SearchOptions): Promise<CheckedSearch>;
  /** Whether a quotation is scripture, and from `ref`. It is `verified` if proved verses alone bear the verdict out. */
  quote(quotation: string, ref?: string, options?: Asking): Promise<Checked<QuoteCheck>>;
  /** What is at a quartet: a verse, a span, a chapter, or the index of a book or source. */
  resolve(quartet: string, options?: Asking): Promise<Checked<Verse | QuartetSpan | ChapterDocument | Record<string, unknown>>>;
  /** Where each edition has a passage. */
  parallel(ref: string, options?: Asking): Promise<Checked<Parallel>>;
  /** The footnotes and accepted notes on a passage. */
  annotations(ref: string, options?: Asking): Promise<Checked<Annotations>>;
  /** The 15 cross references that have most votes, or `all`. Each preview is proved. A chapter gives only counts. */
  crossrefs(ref: string, options?: Asking & { all?: boolean }): Promise<Checked<VerseCrossrefs | ChapterCrossrefs>>;
  /** As `crossrefs`, for the verse at a quartet such as "127.43.3.16". */
  links(quartet: string, options?: Asking & { limit?: number }): Promise<Checked<Links>>;
  /** The Hebrew or Greek behind a passage, from the source `original` if you name one. Each verse's `text` is proved,
   * unless your `root` or `publisher` does not cover that source. Its words are the site's, so `verified` is false. */
  words(ref: string, options?: Asking & { original?: string }): Promise<Checked<WordsDocument>>;
  /** The entry for a Strong's number, such as "H430" or "G26". */
  lexicon(number: string, options?: Asking): Promise<Checked<LexiconEntry>>;
}
