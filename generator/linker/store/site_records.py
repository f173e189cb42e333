"""The records that the built site publishes, read back through its resolver."""

from http import HTTPStatus
from typing import Any
from urllib.parse import urlencode

import orjson

from generator.protocol import addresses
from generator.records.chain import Record
from generator.records.dialects import parse_hash, parse_record
from generator.records.hashes import Hash
from generator.resolver.binding import Resolver
from generator.resolver.folder import SiteFolder
from generator.resolver.messages import Request


class SiteRecords:
    """One DNA's, whichever dialect the site was built in. Raises OSError or InvalidRecord for a damaged file."""

    def __init__(self, resolver: Resolver, dna: Hash) -> None:
        self._resolver, self._dna, self._site = resolver, dna, resolver.folder.site()

    def record(self, wanted: Hash) -> Record | None:
        """By the hash of its action or its entry."""
        found = self._ask("record", wanted.text)
        return parse_record(found) if found else None

    def creating(self, entry_hash: Hash) -> list[Record]:
        details = self._ask("details", entry_hash.text)
        return [parse_record(signed) for signed in details["content"]["actions"]] if details else []

    def links_from(self, base: Hash) -> list[Record]:
        links = self._ask("links", query=urlencode({"base": base.text}))
        return [record for link in links or () if (record := self.record(parse_hash(link["create_link_hash"])))]

    def positions(self, author: Hash) -> list[tuple[int, Hash]]:
        activity = self._ask("agent_activity", author.text)
        return [(seq, parse_hash(found)) for seq, found in activity["valid_activity"]["Hashes"]] if activity else []

    def chain_back_from(self, author: Hash, top: Hash) -> list[Record]:
        found = self._ask("must_get_agent_activity", body=orjson.dumps({"agent": author.text, "chain_top": top.text}))
        if not found or "Activity" not in found:
            return []
        return [parse_record(item["action"]) for item in found["Activity"]["activity"]]

    def _ask(self, *route: str, query: str = "", body: bytes = b"") -> Any:
        if self._dna.text not in self._site["linker"]["chains"] | self._site["linker"]["notes"]:
            return None
        path = self._site["path"] + addresses.dht(self._dna.text, *route)
        answer = self._resolver.respond(Request("POST" if body else "GET", path, query, body=body))
        if answer.status != HTTPStatus.OK:
            raise OSError(f"{path} cannot be read")
        try:
            return orjson.loads(answer.body)
        except ValueError:
            raise OSError(f"{path} is not JSON") from None


def is_notes_dna(folder: SiteFolder, dna: Hash) -> bool:
    site = folder.site()
    for source in site["linker"]["chains"].values():
        discovery: dict[str, Any] = folder.table(site["sources"][source]["prefix"] + addresses.DISCOVERY)
        if discovery.get("notes", {}).get("dna") == dna.text:
            return True
    return False
