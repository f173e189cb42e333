// /api/v1/audio: the file of the chapter that a reference is in.
import * as addresses from "../../../edge/addresses.js";
import * as answers from "../../../edge/answers.js";
import { inAChapter } from "../../../edge/by-reference.js";
import { Problem } from "../../../edge/store.js";

/** @param {import("../../../edge/router.js").Call} call */
export async function audio(call) {
  const { source, book, chapter } = await inAChapter(call);
  if (!source.outline.layers.includes("audio")) throw new Problem("lacks_layer", { source: source.id, name: "audio" });
  return answers.document(call, await source.file(addresses.layer("audio", `${book}.${chapter}`)));
}
