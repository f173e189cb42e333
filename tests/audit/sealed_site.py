"""A signed site with two sources, which has a file of every kind that a build reads."""

from dataclasses import replace

from generator.model.edition import Predecessor
from generator.store import notes
from tests.layers.marked import marked
from tests.notes.noted import signed_note
from tests.publishing import everything
from tests.sites import BASE, add_source, harness, sign, write
from tests.study import crossrefs, dictionaries, tagged, topics

REGISTRY = """format = 1
default = "kjv"

[site]
title = "St Mary's Bible"
language = "es"
layout = "compact"
program_url = "https://example.org/harness"

[sources.geneva-1599]
name = "Geneva"
"""
DESIGN = {
    "pages/base.html": '{% extends "default/pages/base.html" %}\n  {#- Private -#}\n'
    '{% block footer %}{% include "parts/address.html" %}{% endblock %}\n',
    "parts/address.html": "<footer>Church Lane</footer>\n",
    "robots.txt": "User-agent: *\nDisallow: /search\n",
    "locale/es.po": '# Private\nmsgid "Not found"\nmsgstr "No se halla"\n',
    "assets/custom.css": "h1 { background: url(logo.svg) }\n",
    "assets/logo.svg": "<svg><title>Bell</title></svg>\n",
}


def make(home):
    corpus, kjv = home / "corpus", marked()
    write(corpus / "sources.toml", REGISTRY)
    names = {"book_names": {"jd": "Judas"}, "aliases": {"jn": ("Johannes",)}, "numbering": "eng"}
    metadata = replace(kjv.metadata, **names, supersedes=Predecessor("older", "1" * 64))
    add_source(corpus, "kjv", replace(kjv, metadata=metadata))
    add_source(corpus, "greek", tagged.greek())
    write(corpus / "kjv/spelling.tsv", "maketh\tmakes\n")
    crossrefs.add(corpus)
    topics.add(corpus)
    everything.add(corpus, "kjv")
    harness("layer", "add", "lexicon", *dictionaries.write(home), "--corpus", corpus)
    for name, text in (DESIGN | {"to-do.txt": "Private"}).items():
        write(home / "templates" / name, text)
    sign(corpus, "kjv")
    notes.add(corpus, "kjv", [signed_note("jn.3.16", "Compare 1 John 4:9.")])
    sign_all(home)
    build(home)


def sign_all(home):
    for source in ("kjv", "greek"):
        sign(home / "corpus", source)


def build(home, status=0, base=BASE):
    return harness("build", "--corpus", home / "corpus", "--out", home / "dist", "--base-url", base, status=status)
