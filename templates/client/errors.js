/** @import { ProblemDocument } from "./api.js" */

export class HarnessError extends Error {
  /** @param {ProblemDocument} problem @param {unknown} [cause] */
  constructor(problem, cause) {
    super(problem.detail, cause ? { cause } : {});
    this.name = "HarnessError";
    this.problem = problem;
  }
}

/** @param {string} title @param {number} status @returns {(detail: string, cause?: unknown) => HarnessError} */
const errorOf = (title, status) => (detail, cause) => new HarnessError({ type: "about:blank", title, status, detail }, cause);

export const badArgument = errorOf("argument_invalid", 400);
export const unproved = errorOf("proof_failed", 502);
export const otherRoot = errorOf("root_untrusted", 502);
export const otherPublisher = errorOf("publisher_untrusted", 502);
export const damaged = errorOf("site_damaged", 502);
export const unreachable = errorOf("site_unreachable", 503);
export const unsupported = errorOf("crypto_unavailable", 501);
