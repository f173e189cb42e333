// The file in which marks go from one browser to another.
import { SOURCE_ID } from "../../../edge/addresses.js";
import { addPlaces, recentPlaces } from "../memory.js";
import { allMarks, changeMarks, isMark } from "./store.js";

/** @import { Place } from "../memory.js" */
/** @import { Mark } from "./store.js" */

const FORMAT = "harness-marks";
export const MAX_MEGABYTES = 20;

export const exported = () => JSON.stringify({ format: FORMAT, version: 1, marks: allMarks().map(({ mark }) => mark), places: recentPlaces() }, null, 1);

/** @param {any} place @returns {place is Place} */
function isPlace(place) {
  const isText = (/** @type {string} */ name) => typeof place?.[name] === "string";
  const hasTexts = ["source", "name", "ref", "display"].every(isText) && Object.keys(place).every(isText);
  return hasTexts && SOURCE_ID.test(place.source) && /^\w+\.\d+(\.\d+)?$/.test([place.ref, place.verse].filter(Boolean).join(".")) && /^[\w-]*$/.test(place.messages ?? "");
}

/** Nothing unless every part of it can be read. @param {string} text @returns {{marks: Mark[], places: Place[]} | undefined} */
export function parsed(text) {
  try {
    const { format, version, marks, places = [] } = JSON.parse(text);
    return format === FORMAT && version === 1 && marks.every(isMark) && places.every(isPlace) ? { marks, places } : undefined;
  } catch {
    return undefined;
  }
}

/** @param {Mark} mark */
const contentOf = ({ kind, source, ref, colour, note }) => JSON.stringify([kind, source, ref, colour, note]);

/** Adds the marks that this browser lacks, and changes none. Throws if the store is full or blocked.
 * @param {{marks: Mark[], places: Place[]}} file @returns the marks that were new */
export function merge({ marks, places }) {
  const held = new Set(allMarks().map(({ mark }) => contentOf(mark)));
  const added = changeMarks(marks.filter((mark) => !held.has(contentOf(mark)) && held.add(contentOf(mark))));
  addPlaces(places);
  return added;
}
