// Which of a plan's days falls on a date. The resolver, the pages and the embed all ask here.

const DAY_MS = 86_400_000;

/** By this device's own clock and zone, as YYYY-MM-DD. */
export const localDate = (now = new Date()) => new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())).toISOString().slice(0, 10);

/** No clock change lengthens a day here, as a date is read as UTC's. @param {string} from @param {string} to */
export const daysBetween = (from, to) => (Date.parse(to) - Date.parse(from)) / DAY_MS;

/** @param {string} date @param {number} count */
export const later = (date, count) => new Date(Date.parse(date) + count * DAY_MS).toISOString().slice(0, 10);

/** @param {string[]} days */
export const isNumbered = (days) => !days[0].includes("-");

/** A plan for each year that has no 29 February repeats the 28th. @param {string[]} days @param {string} date YYYY-MM-DD or MM-DD */
export function dayOn(days, date) {
  const ofEachYear = date.slice(-5);
  return [date, ofEachYear, ofEachYear.replace("02-29", "02-28")].find((day) => days.includes(day));
}

/** The same day for every reader. Numbered days go round from each 1 January. @param {string[]} days @param {string} date */
export const sharedDay = (days, date) => (isNumbered(days) ? days[daysBetween(`${date.slice(0, 4)}-01-01`, date) % days.length] : dayOn(days, date));

/** Calls `show` now, and again whenever the date has changed. @param {(date: string) => unknown} show */
export function eachDay(show) {
  let shown = "";
  const look = () => shown !== (shown = localDate()) && show(shown);
  // One timer for midnight would be late after sleep, or after a journey east.
  setInterval(look, 20_000);
  look();
}
