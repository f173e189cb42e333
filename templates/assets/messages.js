// The words of the page's own language. Only a page that has a catalogue names one.
import { studyMessagesTable } from "../../edge/addresses.js";
import { withNodes, wordsIn } from "./catalogue.js";

const { path = "", messages: language } = document.body.dataset;

export const words = await wordsIn(path, language);
export const { _, ngettext, digits, number, cite } = words;
export { withNodes };

/** Adds the words of the study layers, which are too many for every page to load. */
export async function loadStudyMessages() {
  if (language) Object.assign(words.messages, await (await fetch(path + studyMessagesTable(language))).json());
}
