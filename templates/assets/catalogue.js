// The pages' words in one language, from the same catalogue as the templates'.
import { messagesTable } from "../../edge/addresses.js";

/** @typedef {Record<string, string | number>} Values */
/** @typedef {Awaited<ReturnType<typeof wordsIn>>} Words */

/** @param {string} message @param {Values} values */
const fill = (message, values) => message.replace(/%(?:\((\w+)\)s|%)/g, (whole, name) => (name ? String(values[name] ?? whole) : "%"));

/** A message whose placeholders are elements, such as links: the pieces to append, in the language's order.
 * @param {string} translated from `_`, given no values for these @param {Record<string, Node | string>} nodes */
export const withNodes = (translated, nodes) => translated.split(/%\((\w+)\)s/).map((piece, n) => (n % 2 ? nodes[piece] : piece));

/** They are English if there is no `language`, or its table cannot be read.
 * @param {string} site its address @param {string | undefined} language */
export async function wordsIn(site, language) {
  /** @type {{messages: Record<string, string[]>, pluralForms: number[]}} */
  const { messages = {}, pluralForms = [] } = language ? await fetch(site + messagesTable(language)).then((response) => response.json()).catch(() => ({})) : {};

  /** A message, with its %(name)s placeholders filled. It is plain text. @param {string} message @param {Values} values */
  const _ = (message, values = {}) => fill(messages[message]?.[0] ?? message, values);

  /** With each digit as the language writes it. @param {string | number} text */
  const digits = (text) => {
    const own = String(text).replace(/\d/g, (digit) => [..._("0123456789")][Number(digit)]);
    // Without a right-to-left mark, 2:3 is laid out as one number, and so is read verse first.
    return _("ltr") === "rtl" ? own.replace(/(?<=\p{Nd}):(?=\p{Nd})/gu, ":\u200f") : own;
  };

  /** @param {number} count */
  const number = (count) => digits(count.toLocaleString("en").replaceAll(",", _("1,000").slice(1, -3)));

  /** The form of a message for a count, which fills %(num)s.
   * @param {string} singular @param {string} plural @param {number} count @param {Values} values */
  const ngettext = (singular, plural, count, values = {}) => {
    const forms = messages[singular];
    const form = forms?.[Math.min(pluralForms[count < 200 ? count : 100 + (count % 100)], forms.length - 1)];
    return fill(form ?? (count === 1 ? singular : plural), { num: number(count), ...values });
  };

  /** A passage's `display` as a reader writes it. The book is Psalms, but one of its chapters is a Psalm. @param {string} display */
  const cite = (display) => digits(display.replace(/\bPsalms(?= \d+(?::\d+(?:[-–]\d+)?)?(?:$|[;,]))/g, "Psalm"));

  return { messages, _, ngettext, digits, number, cite };
}
