"""Every key of sources.toml and source.toml. These tables check the files, and make their page of the manual."""

from collections.abc import Mapping
from typing import NamedTuple

from generator.model import schemes

LAYOUTS = ("full", "compact")
DIALECTS = ("api", "linker")
HOSTS = ("netlify", "cloudflare", "vercel", "s3", "github-pages", "plain")
DOWNLOADS = ("epub", "usfm", "sqlite")
COMPATIBLE = ("helloao",)
STATUSES = ("pinned", "draft", "registered")


class Setting(NamedTuple):
    kind: type | tuple[str, ...]
    """A tuple lists the allowed words."""
    meaning: str


OF_THE_CORPUS = {
    "default": Setting(str, "The id of the source that is served at `/`."),
    "site": Setting(dict, "The site's settings, which are listed below."),
    "sources": Setting(
        dict,
        "A table for each source, by its id. An id has up to 40 lower-case letters and digits, with a single `-`, `_` "
        "or `.` allowed between them.",
    ),
}

OF_THE_SITE = {
    "title": Setting(str, "The site's name, which the pages and the discovery document show."),
    "base_url": Setting(str, "The site's address, which may include a path. `--base-url` overrides it."),
    "layout": Setting(LAYOUTS, "`full`, the default, has a file for each verse and proof. `--layout` overrides it."),
    "dialect": Setting(DIALECTS, "The form of JSON for signed records. The default is `api`."),
    "host": Setting(HOSTS, "Where the site will be served. The site then advertises only what works there."),
    "language": Setting(
        str, "The language of an edition's pages if its own has no catalogue. By default it is the default edition's."
    ),
    "program_url": Setting(str, "Where readers can get harness, which `/storage` links to."),
    "logo": Setting(str, "The name of an image in static/, which every page shows beside the title."),
    "menu": Setting(list, 'More links for every page, as in `[{ title = "About", url = "/about" }]`.'),
    "copyright": Setting(str, "A line for the foot of every page."),
    "downloads": Setting(list, f"The formats in which each edition can be downloaded: any of {', '.join(DOWNLOADS)}."),
    "compatible": Setting(list, 'Other APIs whose files the site has too. There is one: `["helloao"]`.'),
    "language_names": Setting(dict, 'What speakers call their languages, for the catalogue, as in `aai = "Miniafia"`.'),
}

OF_AN_ENTRY = {
    "status": Setting(STATUSES, "A `registered` source has no text yet, and a request for it gets the status 501."),
    "layout": Setting(LAYOUTS, "This source's layout, which overrides the site's and `--layout`."),
    "root": Setting(str, "A pinned source's Merkle root, or the one that a registered source's text must have."),
    "name": Setting(str, "A registered source's name."),
    "language": Setting(str, "A registered source's language."),
    "license": Setting(str, "A registered source's licence."),
    "url": Setting(str, "Where `harness ingest` downloads a registered source's text."),
}

OF_A_SOURCE = {
    "name": Setting(str, "The edition's name."),
    "language": Setting(str, "A language tag, such as `pt-BR`."),
    "license": Setting(str, "The terms that the text is under, which the pages show."),
    "provenance": Setting(str, "Where the text is from, and whom to credit."),
    "direction": Setting(("ltr", "rtl"), "The direction of the script."),
    "numbering": Setting(schemes.NAMES, "The scheme of its verse numbers. Without it, each book's is recognised."),
    "books": Setting(dict, 'The edition\'s own names for the books, as in `jn = "Juan"`.'),
    "aliases": Setting(
        dict, 'Other names that a reference may use, as in `jn = ["Ev Juan"]`. None may be another book\'s name.'
    ),
    "order": Setting(
        list,
        'The reading order, as in `["gn", "ex", "tob"]`. Books that are not listed come last. The pin covers it, so '
        "change it only in a draft.",
    ),
}


def kinds(settings: Mapping[str, Setting]) -> dict[str, type | tuple[str, ...]]:
    return {key: setting.kind for key, setting in settings.items()}
