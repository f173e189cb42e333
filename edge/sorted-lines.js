// Looks forms up in sorted lines. generator/protocol/sorted_lines.py writes them, and says why.

/** What follows the form on its line. @param {string} lines @param {string} form */
export function rowOf(lines, form) {
  const key = `${form}\t`;
  const start = firstLineFrom(lines, key);
  return lines.startsWith(key, start) ? lines.slice(start + key.length, endOfLine(lines, start)) : undefined;
}

/** Each form that starts so, with its row. @param {string} lines @param {string} prefix */
export function* rowsStarting(lines, prefix) {
  for (let start = firstLineFrom(lines, prefix); lines.startsWith(prefix, start); start = endOfLine(lines, start) + 1) {
    const [form, row = ""] = lines.slice(start, endOfLine(lines, start)).split("\t");
    yield { form, row };
  }
}

/** Where the first line starts that does not sort before `key`. @param {string} lines @param {string} key */
function firstLineFrom(lines, key) {
  let [low, high] = [0, lines.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const start = middle && lines.lastIndexOf("\n", middle - 1) + 1;
    if (lines.slice(start, start + key.length) < key) low = endOfLine(lines, start) + 1;
    else high = start;
  }
  return low;
}

/** @param {string} lines @param {number} start */
function endOfLine(lines, start) {
  const end = lines.indexOf("\n", start);
  return end < 0 ? lines.length : end;
}
