"""Gives a site one of each thing that a publisher can add."""

from tests.publishing.sounds import silence
from tests.sites import edit, harness, write

SETTINGS = """logo = "logo.svg"
menu = [{ title = "About", url = "/about" }]
copyright = "The Society"
downloads = ["epub", "usfm", "sqlite"]
compatible = ["helloao"]
"""
LOGO = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><circle cx="4" cy="4" r="4" fill="#8f2a1e"/></svg>\n'
RULES = ("A page of content/", "A file of static/", "A recording is audio", "A plan is JSON", "Each download has")
RULES += ("An app for HelloAO",)
"""How the rules of `check` for them start."""


def add(corpus, source):
    """The source must have John 3."""
    home, registry = corpus.absolute().parent, corpus / "sources.toml"
    if "[site]\n" not in registry.read_text("utf-8"):
        edit(registry, "\n[sources", "\n[site]\n[sources")
    edit(registry, "[site]\n", f"[site]\n{SETTINGS}")
    write(home / "content/about.md", "---\ntitle: About us\n---\nWe publish the Bible because of John 3:16.\n")
    write(home / "static/logo.svg", LOGO)
    write(home / "static/Our leaflet é.pdf", "%PDF-1.4 leaflet\n")
    write(corpus / source / "pages/preface.md", "# To the reader\n\nTake up and read.\n")
    silence(home / "inputs/John 3.wav")
    write(home / "inputs/John 3.txt", "0.25\t0.5\t16\n0.5\t1\t17\n")
    write(home / "inputs/advent.csv", "day,ref,title\n12-24,John 3:16,Given\n12-25,John 3:17,Sent\n")
    harness("layer", "add", "audio", home / "inputs/John 3.wav", "--source", source, "--corpus", corpus)
    harness("plan", "add", "advent", home / "inputs/advent.csv", "--corpus", corpus)


def assert_checked(report):
    assert [rule for rule in RULES if f"pass  {rule}" not in report] == []
