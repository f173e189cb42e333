// A reader's ticks in one plan. They stay in this browser, and hold for every edition.
import { daysBetween, later } from "../../generator/features/plans/days.js";

/** `done` has the date on which each day was ticked. `start` is the date of a numbered plan's day 1.
 * @typedef {{version: 1, start?: string, done: Record<string, string>}} Stored */

// A day of each year comes round again, so its tick is shown only for most of a year.
const YEARLY_TICK_DAYS = 300;

export class Progress {
  /** @param {string} name */
  constructor(name) {
    this.key = `harness.plan:${document.body.dataset.path}${name}`;
  }

  /** It is read for each change, as another tab may have made one. Throws where the store is blocked, or was written by
   * a later version, which must not be overwritten. @returns {Stored} */
  #read() {
    const stored = JSON.parse(localStorage.getItem(this.key) ?? '{"version":1,"done":{}}');
    if (stored.version !== 1 || typeof stored.done !== "object") throw new Error(`${this.key} has another form`);
    return stored;
  }

  /** @param {string} today */
  on(today) {
    try {
      const { start, done } = this.#read();
      const lasts = (/** @type {string} */ day) => !/^\d\d-\d\d$/.test(day) || daysBetween(done[day], today) < YEARLY_TICK_DAYS;
      return { start, ticked: new Set(Object.keys(done).filter(lasts)) };
    } catch {
      return { start: undefined, ticked: new Set() };
    }
  }

  /** A numbered plan starts with its first tick, which is taken for today's. Throws if it cannot be kept.
   * @param {string} day @param {boolean} isDone @param {string} today */
  tick(day, isDone, today) {
    const stored = this.#read();
    if (isDone) stored.done[day] = today;
    else delete stored.done[day];
    if (/^\d+$/.test(day)) stored.start = Object.keys(stored.done).length ? (stored.start ?? later(today, 1 - Number(day))) : undefined;
    localStorage.setItem(this.key, JSON.stringify(stored));
  }

  clear() {
    localStorage.removeItem(this.key);
  }
}
