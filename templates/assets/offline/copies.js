// The editions that this browser keeps. service-worker.js reads what is written here.
//
// Each copy is a cache named for the site's path, the source and the version. A source's files are stored under
// sources/ID/ even if it is the default. A copy is whole only once it holds copy.json, which is written last.

/** @typedef {{source: string, version: string, name: string, root: string, pinned: boolean, bytes: number}} Copy */

export const { path: sitePath } = /** @type {Record<string, string>} */ (document.body.dataset);

/** Other sites on the same host share these names' space, and differ by their paths. */
export const STATE = `harness ${sitePath}`;
const RECORD = `${sitePath}copy.json`;

/** @param {{source: string, version: string}} copy */
export const cacheName = ({ source, version }) => `${STATE} ${source} ${version}`;

/** Of one source or of all, whole or not, with the oldest first. @param {string} [source] */
const cacheNames = async (source) => (await caches.keys()).filter((name) => name.startsWith(source ? `${STATE} ${source} ` : `${STATE} `));

/** The newest whole copy of each source. @returns {Promise<Copy[]>} */
export async function wholeCopies() {
  const records = await Promise.all((await cacheNames()).map(async (name) => (await caches.match(RECORD, { cacheName: name }))?.json()));
  return [...new Map(records.filter(Boolean).map((copy) => [copy.source, copy])).values()];
}

/** The sources whose first download was begun and not finished. */
export async function unfinished() {
  const whole = (await wholeCopies()).map(({ source }) => source);
  return [...new Set((await cacheNames()).map((name) => name.split(" ")[2]))].filter((source) => !whole.includes(source));
}

/** From now on any page goes on with the download, even if this one is left before a file has come. @param {string} source */
export const markBegun = (source) => caches.open(cacheName({ source, version: "begun" }));

/** @param {Copy} copy */
export async function markWhole(copy) {
  await (await caches.open(cacheName(copy))).put(RECORD, Response.json(copy));
  await discard(copy.source, copy.version);
}

/** Delete a source's copies, apart from some versions. @param {string} source @param {...string} spared */
export async function discard(source, ...spared) {
  const names = spared.map((version) => cacheName({ source, version }));
  for (const name of await cacheNames(source)) if (!names.includes(name)) await caches.delete(name);
}

/** @param {string} source */
export async function noteDefault(source) {
  await (await caches.open(STATE)).put(`${sitePath}default`, new Response(source));
}

export const isEmpty = async () => (await cacheNames()).length === 0;

/** One tab at a time changes the copies. @template T @param {() => Promise<T>} change @returns {Promise<T>} */
export const exclusively = async (change) => await navigator.locks.request(STATE, change);
