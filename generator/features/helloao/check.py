"""The rule for HelloAO's addresses."""

from generator.check.probe import Probe, Rules, Skipped, header, need
from generator.features.helloao import LISTS
from generator.protocol import addresses


def helloao(probe: Probe) -> None:
    """An app for HelloAO's API can list the translations, and follow their links from any origin"""
    if "helloao" not in probe.json(addresses.BUILD_TABLE).get("compatible", ()):
        raise Skipped("the site does not have that API")
    first, base_path = probe.json(LISTS["translations"])["translations"][0], probe.json(addresses.SITE_TABLE)["path"]
    book = probe.json(first["listOfBooksApiLink"].removeprefix(base_path))["books"][0]
    response = probe.get(book["firstChapterApiLink"].removeprefix(base_path))
    header(response, "Access-Control-Allow-Origin", "*")
    need(response.json()["book"] == book, "a book's link leads to another book")


def rules() -> Rules:
    return Rules(static=[helloao])
