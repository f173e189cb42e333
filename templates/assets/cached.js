// Keeps what was loaded, so that it is asked for once.

/** A failure is not kept. @template T @param {(...given: string[]) => Promise<T>} load */
export function cached(load) {
  /** @type {Map<string, Promise<T>>} */
  const results = new Map();
  return (/** @type {string[]} */ ...given) => {
    const key = JSON.stringify(given);
    const result = results.get(key) ?? load(...given);
    results.set(key, result);
    result.catch(() => results.delete(key));
    return result;
  };
}
