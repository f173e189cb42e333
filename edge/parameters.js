// Reads the values in a query string.

/** A fraction is dropped, and what is no number at all gives the usual one.
 * @param {string | undefined} given @param {number} usual @param {number} least @param {number} most */
export function clampedInteger(given, usual, least, most) {
  const number = /^ *([-+]?\d{1,200})(\.\d*)? *$/.exec(given ?? "");
  return number ? Math.max(least, Math.min(Number(number[1]), most)) : usual;
}
