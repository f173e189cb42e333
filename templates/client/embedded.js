// The client as Python runs it. generator/client/client.py calls these functions, and reads the site's files.
import { expose, python } from "../../edge/embedded/bridge.js";
import { CALLS } from "./calls.js";
import { HarnessError } from "./errors.js";
import { Session } from "./session.js";
import { Trust } from "./trust.js";

/** @import { Connection } from "./session.js" */

/** @typedef {ConstructorParameters<typeof Trust>[0] & {home?: string}} Settings */

/** @param {string} service @param {string} path @param {unknown[]} more @returns {Promise<string>} */
const need = async (service, path, ...more) => (await python(service, path, ...more)) ?? Promise.reject(new Error(`${path} is missing`));

/** @type {Connection | undefined} */
let connection;

/** @param {Settings} settings @returns {Connection} */
function connect({ home, ...trusted }) {
  /** @type {Connection["transport"]} */
  const transport = {
    home,
    read: (path, variant) => need("read", path, variant ?? null),
    unpacked: (path) => need("unpack", path),
    forget: () => python("forget"),
  };
  return { transport, trust: new Trust(trusted), memory: new Map() };
}

/** @param {() => unknown} work */
async function orProblem(work) {
  try {
    return (await work()) ?? {};
  } catch (error) {
    if (error instanceof HarnessError) return { problem: error.problem };
    throw error;
  }
}

expose({
  open: (settings) => orProblem(() => void (connection = connect(settings))),
  call: (settings, name, source, ...given) =>
    orProblem(() => Session.run((connection ??= connect(settings)), source ?? undefined, (session) => CALLS[name](session, ...given))),
});
