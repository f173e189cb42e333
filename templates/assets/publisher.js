// The Verify button's second question, for a signed edition: did the publisher that the page names sign its root?
import { DISCOVERY } from "../../edge/addresses.js";
import { corpusRecord, hasEd25519, signedEntry } from "../../edge/crypto/signatures.js";
import { file, here } from "./site.js";

/** Undefined if this browser has no Ed25519, or cannot get the record, as when it is offline.
 * @param {string} publisher @param {string} root @returns {Promise<boolean | undefined>} */
export async function isSigned(publisher, root) {
  if (!(await hasEd25519())) return undefined;
  try {
    const { records } = await file(DISCOVERY);
    if (!records) return false;
    const response = await fetch(document.body.dataset.path + corpusRecord(records));
    return response.ok ? Boolean(await signedEntry(await response.json(), { publisher, source: here, root })) : undefined;
  } catch {
    return undefined;
  }
}
