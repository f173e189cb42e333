// The embed's detector as a build runs it, for the references in the owner's pages.
import { expose } from "../../edge/embedded/bridge.js";
import { format } from "../../edge/references/span-format.js";
import { detector } from "./detect.js";

expose({
  /** Each text in pieces, with the passage of each that is a reference.
   * @param {import("./detect.js").Vocabulary} vocabulary @param {string[]} texts */
  pieces(vocabulary, texts) {
    const mentionsIn = detector(vocabulary);
    return texts.map((text) => {
      const pieces = [];
      let done = 0;
      for (const mention of mentionsIn(text)) {
        if (!mention) continue;
        pieces.push([text.slice(done, mention.start), null], [text.slice(mention.start, mention.end), format(mention.span)]);
        done = mention.end;
      }
      return [...pieces, [text.slice(done), null]];
    });
  },
});
