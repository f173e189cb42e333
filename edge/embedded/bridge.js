// The way between our JavaScript and generator/javascript/engine.py, which runs it in QuickJS.
//
// The engine can stop a script that overruns only if that script never calls Python. So a script leaves its questions
// here, and Python takes them and answers them whenever the script has nothing else to do.
import { digests } from "../crypto/sha256.js";

/** Python gives each batch's answers as the arguments of one call, and a call can have only so many. */
const MAX_BATCH = 1000;

/** @type {{question: unknown[], answer: (value: any) => void}[]} */
let unanswered = [];
/** @type {{result: unknown} | {failure: string} | undefined} */
let outcome;

/** The answer of one of Python's services: text, a number, a boolean or null.
 * @param {string} service @param {unknown[]} given @returns {Promise<any>} */
export const python = (service, ...given) => new Promise((answer) => unanswered.push({ question: [service, ...given], answer }));

/** Lets Python call these, one at a time. Arguments and results go as JSON.
 * @param {Record<string, (...given: any[]) => unknown>} functions */
export function expose(functions) {
  Object.assign(globalThis, {
    /** @param {string} name @param {string} given */
    start(name, given) {
      [unanswered, outcome] = [[], undefined];
      new Promise((resolve) => resolve(functions[name](...JSON.parse(given)))).then(
        (result) => (outcome = { result: result ?? null }),
        (error) => (outcome = { failure: `${error}\n${error?.stack ?? ""}` }),
      );
    },
    take: () => JSON.stringify(outcome ?? { questions: unanswered.slice(0, MAX_BATCH).map(({ question }) => question) }),
    settle: (/** @type {unknown[]} */ ...values) => unanswered.splice(0, values.length).forEach(({ answer }, n) => answer(values[n])),
  });
}

/** @param {Uint8Array} bytes */
const binary = (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");

// The little that our code needs of the web's globals.
digests.ofContent = (content) => (typeof content === "string" ? python("sha256", content) : python("sha256OfBase64", btoa(binary(content))));
digests.ofHex = (digits) => python("sha256OfHex", digits);
Object.assign(globalThis, {
  TextEncoder: class {
    encode = (/** @type {string} */ text) => Uint8Array.from(unescape(encodeURIComponent(text)), (byte) => byte.charCodeAt(0));
  },
  TextDecoder: class {
    decode = (/** @type {Uint8Array} */ bytes) => decodeURIComponent(escape(binary(bytes)));
  },
  crypto: {
    subtle: {
      importKey: async (/** @type {string} */ _, /** @type {Uint8Array} */ key) => key,
      verify: (/** @type {string} */ _, /** @type {Uint8Array[]} */ ...parts) => python("isSigned", ...parts.map((part) => [...part])),
    },
  },
});
