"""Every address of a site. Paths have no leading slash and are relative to a source's prefix."""

import ipaddress
import re
from urllib.parse import urlsplit

from generator.errors import InputError

PORT = 1611
LOCAL = f"http://127.0.0.1:{PORT}"

VERSES = "api/v1/verses/"
PASSAGES = "api/v1/passages/"
CHAPTERS = "api/v1/chapters/"
RESOLVE = "api/v1/resolve/"
PROOFS = "api/v1/proofs/"
PARALLEL = "api/v1/parallel/"
WORDS = "api/v1/words/"
BOOKS = "api/v1/books"
CORPUS = "api/v1/corpus"
SOURCES = "api/v1/sources"
SEARCH = "api/v1/search"
QUOTE = "api/v1/quote"
LEXICON = "api/v1/lexicon/"
TOPICS = "api/v1/topics/"
AUDIO = "api/v1/audio/"
PLANS = "api/v1/plans"
QUARTET_SCHEME = "127.BOOK.CHAPTER.VERSE"
CORPUS_QUARTET = "127.0.0.1"
INDEX = RESOLVE + CORPUS_QUARTET
DISCOVERY = ".well-known/harness.json"
OPENAPI = "openapi.json"
LLMS = "llms.txt"
LLMS_FULL = "llms-full.txt"
HEALTH = "health"
CLIENT = "client.js"
CLIENT_TYPES = "client.d.ts"
EMBED = "embed.js"
MCP = "mcp"
TOOLS = "agents/tools.json"
EXPORTS = "exports/"

ANNOTATIONS = "annotations"
"""Addressed as a layer is, and made from the notes of the markup layer."""

BOOKS_FILE = "api/v1/books.json"
"""BOOKS is also a folder, so its document needs another name and a rewrite."""

HOME = ""
FOUNDATION = "foundation"
SEARCH_PAGE = "search"
STORAGE = "storage"
PROTOCOL = "agents/protocol"
PASSAGE_PAGE = "passage"
LEXICON_PAGE = "lexicon"
TOPICS_PAGE = "topics"
MARKS_PAGE = "marks"
PLAN_PAGES = "plans/"
TRANSLATIONS = "translations"
"""At the site's root alone."""
TOP_PAGES = (HOME, FOUNDATION, SEARCH_PAGE, STORAGE, PROTOCOL, PASSAGE_PAGE, LEXICON_PAGE, TOPICS_PAGE, MARKS_PAGE)
QUERY_PAGES = (PASSAGE_PAGE, LEXICON_PAGE, TOPICS_PAGE, MARKS_PAGE)
"""A script fills each of these from its query, or from what the browser keeps."""

TABLES = "tables/"
WORDINGS = f"{TABLES}wordings.json"
ENGLISH_NAMES = f"{TABLES}english-names"
TOPIC_NAMES = f"{TABLES}topics/names"
SECTION_NAMES = f"{TABLES}search/sections"
SOURCE_TABLE = "tables/source.json"
CREDIT_TABLE = "tables/credit.json"
EDITION_TABLE = "tables/edition.json"
NOT_FOUND_TABLE = "tables/not-found.json"
"""An edition's own 404 page, which is no page itself, as it has no address."""

# These exist once, at the site's root.
SITE_TABLE = "tables/site.json"
SOURCES_TABLE = "tables/sources.json"
TRANSLATIONS_TABLE = "tables/translations.json"
NUMBERING_TABLE = "tables/numbering.json"
EDITIONS_TABLES = f"{TABLES}editions/"
STUDY_TABLE = "tables/study.json"
ASSET_TABLE = "tables/assets.json"
BUILD_TABLE = "tables/build.json"
DESIGN_TABLE = "tables/design.json"
PLANS_TABLE = "tables/plans.json"
FILES_TABLE = "tables/files.json"
ASSETS = "assets/"
RECORDINGS = "recordings/"
SITEMAP = "sitemap.xml"
ROBOTS = "robots.txt"
MANIFEST = "manifest.webmanifest"
SERVICE_WORKER = "service-worker.js"
"""Not among the assets, as a worker sees only the addresses in its own folder."""
PROBLEMS = "problems/"
NOT_FOUND_PAGE = "404.html"
HEADERS = "_headers"
REDIRECTS = "_redirects"

API_FOLDERS = (VERSES, CHAPTERS, f"{BOOKS}/", RESOLVE, PROOFS)
PROBLEM_SCOPES = ("api/", "exports/", ".well-known/")
"""A miss under one of these is a problem document; elsewhere it is a page."""

_LABEL = "[a-z0-9](?:[a-z0-9_-]{0,61}[a-z0-9])?"
_HOST = re.compile(rf"(?:(?P<name>{_LABEL}(?:\.{_LABEL})*)|\[(?P<ipv6>[0-9a-f:.]+)\])(?::(?P<port>[0-9]{{1,5}}))?")
_PATH = re.compile(r"(/[A-Za-z0-9_~-][A-Za-z0-9._~-]*)*")
OWN_SEGMENTS = ("api", "sources", "exports", "foundation", "assets", "tables", "dht", "k2", "agents", "problems")


def catalogue_page(language: str, letter: str = "") -> str:
    """`language` is empty for the site's own. The other pages go by their files' names, and so need no rule."""
    parts = [*(["in", language.lower()] if language else []), *letter]
    return page_copy("-".join([TRANSLATIONS, *parts])) if parts else TRANSLATIONS


def is_url(given: str) -> bool:
    return given.lower().startswith(("http://", "https://"))


def base_url(given: str) -> str:
    """Check a base URL, which goes into pages, headers and host configs, and drop its closing slash."""
    found = re.fullmatch(r"(https?)://([^/]+)(.*?)/*", given.strip(), re.IGNORECASE)
    if not found or not _is_host(found[2].lower()) or not _PATH.fullmatch(found[3]) or len(given) > 200:
        raise InputError(
            f"{given[:200]!r} cannot be the base URL. Give the site's address, as in https://example.org or "
            "https://example.org/bible, in plain ASCII, with no query or password, and with any port from 1 to 65535."
        )
    if (first := found[3][1:].partition("/")[0]) in OWN_SEGMENTS:
        raise InputError(f"The base URL's path cannot start with /{first}, which is one of the site's own addresses.")
    return f"{found[1].lower()}://{found[2].lower()}{found[3]}"


def _is_host(host: str) -> bool:
    found = _HOST.fullmatch(host)
    if not found or not 1 <= int(found["port"] or 80) <= 65535:
        return False
    # To a browser, a name that ends in a number is an IPv4 address.
    if found["name"] and not found["name"].rpartition(".")[2].isdigit():
        return True
    try:
        return bool(ipaddress.IPv6Address(found["ipv6"]) if found["ipv6"] else ipaddress.IPv4Address(found["name"]))
    except ValueError:
        return False


def base_path(base: str) -> str:
    """'/' or '/bible/'."""
    return urlsplit(base).path + "/"


def prefix(source: str) -> str:
    return f"sources/{source}/"


def source_of(path: str) -> str | None:
    """The source whose prefix a path starts with."""
    return path.split("/")[1] if path.startswith("sources/") else None


def quartet(ordinal: int, chapter: int = 0, verse: int | str = 0) -> str:
    return f"127.{ordinal}.{chapter}.{verse}"


def chapter(ref: str) -> str:
    return CHAPTERS + ref


def layer(name: str, ref: str) -> str:
    return f"api/v1/{name}/{ref}"


def words(ref: str, source: str | None = None) -> str:
    """`source` chooses whose words. It is not a parameter, which a host would ignore where the address is a file."""
    return f"{WORDS}{ref}/from/{source}" if source else WORDS + ref


def links(quartet: str) -> str:
    return f"{RESOLVE}{quartet}/links"


def book(book_id: str) -> str:
    return f"{BOOKS}/{book_id}"


def book_page(book_id: str) -> str:
    return f"{FOUNDATION}/{book_id}"


def chapter_page(book_id: str, chapter: int) -> str:
    return f"{FOUNDATION}/{book_id}/{chapter}"


def anchor(verse: int | str) -> str:
    return f"#v{verse}"


def page_file(page: str) -> str:
    """A folder's index.html is the one form of a page that every host finds without a rule."""
    return f"{page}/index.html" if page else "index.html"


def page_copy(page: str) -> str:
    """Netlify and GitHub Pages redirect /x to /x/ unless x.html exists. A home page's address ends in a slash."""
    return f"{page}.html"


def page_forms(page: str) -> tuple[str, ...]:
    """Every path by which a page may be asked for."""
    return page, f"{page}/", page_file(page), page_copy(page)


def own_page(file: str) -> str:
    """The address of a file in content/, at the site's root: `About Us.md` is about-us."""
    return re.sub(r"(?:(?:^|/)_?index)?\.\w+$", "", file.lower()).replace(" ", "-")


def export(name: str, suffix: str) -> str:
    return f"{EXPORTS}{name}.{suffix}"


def site_layer_export(name: str) -> str:
    """At the site's root. No source's id has two hyphens together."""
    return export(f"layer--{name}", "txt")


def crossrefs_table(name: str) -> str:
    """At the site's root. `name` is "index" or a chapter's ref."""
    return f"{TABLES}crossrefs/{name}.json"


def exports(source: str, suffix: str, *, default: bool) -> list[str]:
    """An export's address, and the protocol's own name for it where that applies."""
    names = [source, "kjv"] if default and source.startswith("kjv") and source != "kjv" else [source]
    return [export(name, suffix) for name in names]


def asset(name: str, digest: str) -> str:
    """Each type has a folder, so that a host's config need not change when an asset does."""
    stem, _, suffix = name.rpartition(".")
    return f"{ASSETS}{suffix.lower()}/{re.sub('[^a-z0-9/_-]', '-', stem.lower())}.{digest}.{suffix.lower()}"


def sitemap_part(first: int) -> str:
    return f"sitemap-{first}.xml"


def wording_shard(name: str, number: int) -> str:
    """At the site's root."""
    return f"{TABLES}wordings/{name}/{number}.json"


def search_file(name: str) -> str:
    return f"{TABLES}search/{name}.json"


def search_shard(kind: str, number: int) -> str:
    """`kind` is words, places or text."""
    return search_file(f"{kind}-{number}")


def topics_table(name: str) -> str:
    return f"{TABLES}topics/{name}.json"


def name_files(table: str, key_files: int) -> list[str]:
    """The index, the entries and any files of keys of a table of names."""
    return [f"{table}-{part}.json" for part in ("index", "entries", *range(key_files))]


def lexicon_pack(word_id: str) -> str:
    """The name that a hundred Strong's numbers share: H4 for H430."""
    return f"{word_id[0]}{int(word_id[1:]) // 100}"


def definitions(pack: str) -> str:
    """At the site's root. `pack` may be "index"."""
    return f"{TABLES}lexicon/{pack}.json"


def glosses(word_id: str) -> str:
    """At the site's root."""
    return f"{TABLES}lexicon/glosses-{word_id[0]}{int(word_id[1:]) // 1000}.json"


def concordance(name: str) -> str:
    """`name` is "index" or a pack's."""
    return f"{TABLES}concordance/{name}.json"


def editions_table(book_id: str | None) -> str:
    """At the site's root. With no book, it is the list for pages that are not of one."""
    return f"{EDITIONS_TABLES}{book_id or 'index'}.json"


def language_table(language: str) -> str:
    """At a library's root."""
    return f"{TABLES}languages/{language}.json"


def wordings_of(language: str) -> str:
    """At a library's root, in place of WORDINGS."""
    return f"{TABLES}wordings-{language}.json"


def study_messages_table(language: str) -> str:
    """At the site's root."""
    return messages_table(f"{language}-study")


def messages_table(language: str) -> str:
    """At the site's root."""
    return f"{TABLES}messages/{language.lower()}.json"


def word_pack(book_id: str, chapter: int) -> str:
    """Six chapters share a file, as some hosts limit the number of files."""
    return f"{TABLES}words/{book_id}-{(chapter - 1) // 6}.json"


def tile(number: int) -> str:
    return f"{TABLES}tree/{number}.json"


def dht(dna: str, *rest: str) -> str:
    """Records are at the site's root, whatever their source: the DNA tells sources apart."""
    return "/".join(("dht", dna, *rest))


def records_table(name: str) -> str:
    return f"{TABLES}records/{name}.json"


def notes_table(name: str) -> str:
    """`name` is "index", a chapter's ref for its annotations, or a verse's leaf for its links."""
    return f"{TABLES}notes/{name}.json"


def problem_file(source: str | None = None) -> str:
    """What a host with no resolver sends for a miss, or for the registered `source`."""
    return f"{PROBLEMS}source_not_ingested.{source}.json" if source else f"{PROBLEMS}not_found.json"
