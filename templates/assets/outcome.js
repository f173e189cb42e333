// Runs what a reader asked for, such as Verify, and shows how it went.
import { make } from "./dom.js";
import { _ } from "./messages.js";
import { reloadIfReachable } from "./retry.js";

/** What an action has to show. @typedef {{say: string, tone?: "good" | "bad" | "working", nodes?: Node[]}} Outcome */

/** Gives a function that runs an action and shows its outcome, unless another action has begun since.
 * @param {HTMLElement} said a status line @param {HTMLElement} result @param {() => void} [onShown] */
export function reporter(said, result, onShown) {
  let turn = 0;

  /** @param {Outcome} outcome */
  function present({ say, tone, nodes = [] }) {
    Object.assign(said, { textContent: say, className: tone ?? "" });
    result.replaceChildren(...nodes);
    onShown?.();
  }

  /** @param {() => Promise<Outcome>} action @param {string} meanwhile what to say until it ends */
  return async (action, meanwhile = "") => {
    const mine = ++turn;
    present(meanwhile ? { say: meanwhile, tone: "working" } : { say: "" });
    const outcome = await action().catch(failure);
    if (mine === turn) present(outcome);
  };
}

/** For an action that hashes or copies. @param {() => Promise<Outcome>} action @returns {() => Promise<Outcome>} */
export const onHttps = (action) => (isSecureContext ? action : async () => ({ say: _("Browsers hash and copy only on an https address.") }));

/** The browser's own words are for a programmer, so they go to the console. @param {Error} error @returns {Outcome} */
function failure(error) {
  console.info(error);
  if (error.name === "NotAllowedError") return { say: _("Your browser did not allow copying.") };
  const retry = make("button", {}, _("Try again"));
  retry.addEventListener("click", reloadIfReachable);
  return { say: _("The site did not answer. Check your connection and try again."), nodes: /\bmodule\b/i.test(error.message) ? [retry] : [] };
}
