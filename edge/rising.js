// Finds a number's place in a rising list.

/** Where the first number that is at least `least` stands. @param {ArrayLike<number>} rising @param {number} least */
export function firstFrom(rising, least) {
  let low = 0;
  let high = rising.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rising[middle] < least) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** As `firstFrom`, for a number that is likely to stand soon after `at`.
 * @param {ArrayLike<number>} rising @param {number} least @param {number} at */
export function skipTo(rising, least, at) {
  for (let step = 1; step; ) {
    if (at + step <= rising.length && rising[at + step - 1] < least) {
      at += step;
      step *= 2;
    } else step >>= 1;
  }
  return at;
}
