// Reads a span in the form that the API writes. It is not in edge/references/spans.js, as /embed.js must hold all of that file.

/** @import { Span } from "../../edge/references/spans.js" */

/** The reverse of `format`. @param {string} ref such as ps.9-10, ps.22.1-3 or 1sm.20.42-21.1 @returns {Span} */
export function parseSpan(ref) {
  const [start, end] = ref.split("-");
  const [book, ...numbers] = start.split(".");
  const [chapter, first] = numbers.map(Number);
  const closing = (end?.split(".") ?? numbers).map(Number);
  if (!first) return { book, chapter, lastChapter: closing[0] };
  return { book, chapter, lastChapter: closing.at(-2) ?? chapter, first, last: closing.at(-1) };
}
