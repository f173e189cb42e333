// /api/v1/topics: a topic's passages, in an edition's numbers.
import * as addresses from "../../../edge/addresses.js";
import * as answers from "../../../edge/answers.js";
import { EditionMap } from "../../../edge/numbering/edition-map.js";
import { PublishedSource } from "../../../edge/scripture.js";
import { Problem, encode, ownProperty } from "../../../edge/store.js";
import { shard } from "../search/resolver/words.js";

/** @import { Call } from "../../../edge/router.js" */
/** @import { NumberingTable, Topic, TopicIndex, TopicPack, TopicPassage } from "../../../edge/schemas.js" */

/** @param {Call} call */
export async function topic(call) {
  const { site, store, parts } = call;
  const attribution = site.siteLayers.topics;
  if (!attribution) throw new Problem("lacks_site_layer", { name: "topics" });
  /** @type {[PublishedSource, TopicIndex, NumberingTable]} */
  const [source, index, { schemes }] = await Promise.all([
    PublishedSource.open(store, call.source),
    store.table(addresses.topicsTable("index")),
    store.table(addresses.NUMBERING_TABLE),
  ]);
  const slug = slugOf(parts.given);
  /** @type {TopicPack} */
  const pack = await store.json(addresses.topicsTable(shard(slug, index.packs)));
  const [name, ...scored] = ownProperty(pack, slug) ?? [];
  if (!name) throw new Problem("no_topic", { input: [...parts.given].slice(0, 40).join("") });
  const map = new EditionMap(source, schemes, index.numbering);
  /** Two may be one in this edition. @type {Map<string, TopicPassage>} */
  const passages = new Map();
  for (const [passage, score] of scored.map((each) => each.split("="))) {
    const { ref, display } = map.label(map.versesOf(passage));
    if (ref && !passages.has(ref)) passages.set(ref, { ref, display, score: Number(score) });
  }
  /** @type {Topic} */
  const document = { slug, name, source: source.id, attribution, passages: [...passages.values()] };
  return answers.document(call, encode(document));
}

/** So that a name will do for its slug. reader.py makes the slugs. @param {string} name */
const slugOf = (name) => name.normalize("NFKC").toLowerCase().replace(/['’]/g, "").match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-") ?? "";
