// Every path that the resolver reads or writes into a document. generator/protocol/addresses.py is the twin.

export const VERSES = "api/v1/verses/";
export const SEARCH = "api/v1/search";
export const BOOKS = "api/v1/books";
export const BOOKS_FILE = "api/v1/books.json";
export const CORPUS = "api/v1/corpus";
export const INDEX = "api/v1/resolve/127.0.0.1";
export const EXPORTS = "exports/";
export const FOUNDATION = "foundation";
export const STORAGE = "storage";
export const PROTOCOL = "agents/protocol";
export const SEARCH_PAGE = "search";
export const SITE_TABLE = "tables/site.json";
export const WORDINGS = "tables/wordings.json";
export const SOURCE_TABLE = "tables/source.json";
export const CLIENT = "client.js";
export const CREDIT_TABLE = "tables/credit.json";
export const EDITION_TABLE = "tables/edition.json";
export const SOURCES = "api/v1/sources";
export const SOURCES_TABLE = "tables/sources.json";
export const TRANSLATIONS_TABLE = "tables/translations.json";
export const NUMBERING_TABLE = "tables/numbering.json";
export const EDITIONS_TABLES = "tables/editions/";
export const ASSET_TABLE = "tables/assets.json";
export const STUDY_TABLE = "tables/study.json";
export const BUILD_TABLE = "tables/build.json";
export const DISCOVERY = ".well-known/harness.json";
export const TOOLS = "agents/tools.json";
export const MANIFEST = "manifest.webmanifest";
export const SERVICE_WORKER = "service-worker.js";
export const NOT_FOUND_PAGE = "404.html";
export const NOT_FOUND_TABLE = "tables/not-found.json";

export const SOURCE_ID = /^[a-z0-9][a-z0-9._-]{0,39}$/;

/** @param {string} source */
export const prefix = (source) => `sources/${source}/`;

/** The source whose prefix a path starts with. @param {string} path */
export const sourceOf = (path) => (path.startsWith("sources/") ? path.split("/")[1] : undefined);

/** @param {string} ref */
export const verses = (ref) => VERSES + ref;

/** @param {string} given */
export const passages = (given) => `api/v1/passages/${encodeURIComponent(given)}`;

/** @param {string} ref */
export const chapter = (ref) => `api/v1/chapters/${ref}`;

/** @param {string} ref */
export const proof = (ref) => `api/v1/proofs/${ref}`;

/** @param {string} language */
export const languageTable = (language) => `tables/languages/${language}.json`;

/** @param {string} language */
export const wordingsOf = (language) => `tables/wordings-${language}.json`;

/** @param {string} name @param {string} ref */
export const layer = (name, ref) => `api/v1/${name}/${ref}`;

/** @param {string} ref @param {string} [source] whose words */
export const words = (ref, source) => `api/v1/words/${ref}${source ? `/from/${source}` : ""}`;

/** At the site's root. @param {string} name "index" or a chapter's ref */
export const crossrefsTable = (name) => `tables/crossrefs/${name}.json`;

/** @param {string} id */
export const book = (id) => `${BOOKS}/${id}`;

/** @param {number} ordinal @param {number} chapter @param {number} verse */
export const quartet = (ordinal, chapter, verse) => `127.${ordinal}.${chapter}.${verse}`;

/** @param {string} id */
export const bookPage = (id) => `${FOUNDATION}/${id}`;

/** @param {string} id @param {number | string} chapter */
export const chapterPage = (id, chapter) => `${bookPage(id)}/${chapter}`;

/** @param {string} ref a canonical one, which needs no escapes @param {string} beside an edition's id, or empty */
export const passagePage = (ref, beside) => `passage?ref=${ref}${beside && `&beside=${beside}`}`;

/** @param {string} id such as H430 */
export const lexiconPage = (id) => `lexicon?id=${id}`;

/** @param {number | string} verse */
export const anchor = (verse) => `#v${verse}`;

/** @param {string} page */
export const pageFile = (page) => (page ? `${page}/index.html` : "index.html");

/** @param {string} source */
export const jsonlExport = (source) => `${EXPORTS}${source}.jsonl.gz`;

/** @param {string} name */
export const searchFile = (name) => `tables/search/${name}.json`;

/** @param {"words" | "places" | "text"} kind @param {number} number */
export const searchShard = (kind, number) => searchFile(`${kind}-${number}`);

/** At the site's root. @param {string} name @param {number} number */
export const wordingShard = (name, number) => `tables/wordings/${name}/${number}.json`;

/** @param {string} id such as H430 */
export const lexicon = (id) => `api/v1/lexicon/${id}`;

/** The name that a hundred Strong's numbers share: H4 for H430. @param {string} id */
export const lexiconPack = (id) => id[0] + Math.floor(Number(id.slice(1)) / 100);

/** At the site's root. @param {string} pack */
export const definitions = (pack) => `tables/lexicon/${pack}.json`;

/** At the site's root. @param {string} id */
export const glosses = (id) => `tables/lexicon/glosses-${id[0]}${Math.floor(Number(id.slice(1)) / 1000)}.json`;

/** @param {string} name "index" or a pack's. */
export const concordance = (name) => `tables/concordance/${name}.json`;

/** At the site's root. With no book, it is the list for pages that are not of one. @param {string} [book] */
export const editionsTable = (book) => `${EDITIONS_TABLES}${book || "index"}.json`;

/** At the site's root. @param {string} language */
export const messagesTable = (language) => `tables/messages/${language.toLowerCase()}.json`;

/** At the site's root. @param {string} language */
export const studyMessagesTable = (language) => messagesTable(`${language}-study`);

/** Six chapters share a file. @param {string} book @param {number} chapter */
export const wordPack = (book, chapter) => `tables/words/${book}-${Math.floor((chapter - 1) / 6)}.json`;

/** @param {number} number */
export const tile = (number) => `tables/tree/${number}.json`;

/** At the site's root. @param {string} dna @param {string} hash */
export const record = (dna, hash) => `dht/${dna}/record/${hash}`;

/** @param {string} name */
export const recordsTable = (name) => `tables/records/${name}.json`;

/** @param {number} number */
export const linksTable = (number) => recordsTable(`links-${number}`);

/** @param {string} name "index", a chapter's ref for its annotations, or a verse's leaf for its links. */
export const notesTable = (name) => `tables/notes/${name}.json`;

/** @param {string} slug */
export const topic = (slug) => `api/v1/topics/${slug}`;

/** With no name, it lists the topics. @param {string} name */
export const topicPage = (name) => (name ? `topics?name=${encodeURIComponent(name)}` : "topics");

/** @param {string | number} name */
export const topicsTable = (name) => `tables/topics/${name}.json`;

export const PLANS_TABLE = "tables/plans.json";

/** @param {string} name */
export const plan = (name) => `api/v1/plans/${name}`;

export const SECTION_NAMES = "tables/search/sections";

/** The site's tables of names that serve an edition.
 * @param {import("./schemas.js").SiteTable} site @param {import("./schemas.js").SearchIndex} index */
export const siteNames = ({ siteLayers }, { isEnglish }) => [
  ...(isEnglish ? ["tables/english-names"] : []),
  ...(siteLayers.topics ? ["tables/topics/names"] : []),
];

/** The index, the entries and any files of keys of a table of names. @param {string} table */
export const nameFiles = (table, keyFiles = 0) => ["index", "entries", ...Array(keyFiles).keys()].map((part) => `${table}-${part}.json`);
