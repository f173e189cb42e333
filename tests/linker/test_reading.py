"""The six read routes, answered from the store and the site."""

import json
import random
import re
import shutil
from base64 import b64encode

import pytest

from generator.linker.store.database import Database
from generator.protocol import linker
from generator.records import dialects, hashes, ops
from generator.records.dialects import parse_hash, parse_record
from tests.linker.reader import UNKNOWN, Reader
from tests.notes.noted import NOTES
from tests.notes.test_publishing import built
from tests.records.authors import BASE, DNA, WEIGHT, Author, app_type, of_every_type, ops_of
from tests.sites import REPO, configure, harness, load, sign, small_corpus


@pytest.fixture(scope="session")
def sites(build_once):
    """One signed edition, built in each dialect."""

    def fill(home):
        for dialect in dialects.BY_NAME:
            corpus = small_corpus(home / f"{dialect}-corpus", ["ps.3", "ps.23", "jd.1"])
            configure(corpus, f'dialect = "{dialect}"')
            sign(corpus, "kjv-small")
            harness("build", "--corpus", corpus, "--out", home / dialect, "--base-url", "https://example.org")

    return build_once("both-dialects", fill)


@pytest.fixture(params=list(dialects.BY_NAME))
def reader(request, sites, tmp_path):
    with Database(tmp_path / "store") as database:
        yield Reader(sites / "api", database, request.param)


def discovery(sites):
    return load(sites / "api/.well-known/harness.json")


def test_every_record_comes_back_uncached(reader):
    records = of_every_type().records
    assert reader.everything(records[4:5]) == [None] * 8
    reader.publish(*records)
    assert [reader.record(record.hash) for record in records] == records
    answer = reader.answer(f"record/{records[4].hash.text}")
    assert answer.headers["Cache-Control"] == "no-store"
    assert ("signed_action" in json.loads(answer.body)) == (reader.dialect == "linker")
    reader.dna = hashes.of(hashes.DNA, b"another")
    assert reader.record(records[4].hash) is None


def test_updates_and_deletes(reader):
    alice, bob = Author(1), Author(2)
    first = alice.create(b"same")
    update, second = bob.update(first, b"new"), bob.create(b"same")
    entry = first.action["entry_hash"]
    reader.publish(second, update, first)
    assert reader.record(entry) == first
    assert reader.record(update.action["entry_hash"]) == update

    reader.publish(delete := bob.delete(first))
    assert reader.record(entry) == second
    assert reader.record(first.hash) == first
    for details in (reader.details(first.hash), reader.details(entry)):
        assert (details["updates"], details["deletes"]) == ([update.hash], [delete.hash])
    assert (details["actions"], details["entry_dht_status"]) == ([first.hash, second.hash], "Live")

    reader.publish(bob.delete(second))
    assert reader.record(entry) is None
    assert reader.details(entry)["entry_dht_status"] == "Dead"


def test_a_change_that_misdescribes_its_target_does_not_count(reader):
    author, elsewhere = Author(), hashes.of(hashes.ENTRY, b"elsewhere")
    link = author.link(created := author.create(b"kept"))
    author.sign("Delete", deletes_address=created.hash, deletes_entry_address=elsewhere, weight=WEIGHT)
    author.sign("DeleteLink", base_address=elsewhere, link_add_address=link.hash)
    reader.publish(*author.records)
    assert (reader.details(created.hash)["deletes"], reader.links()) == ([], [link.hash])


def test_an_entry_that_is_absent_or_private(reader):
    author = Author()
    public, private = author.create(b"same"), author.create(b"same", "Private")
    reader.publish_ops([ops.encode(public)[1], *ops.encode(private)])
    slots = [reader.get(f"record/{record.hash.text}")["entry"] for record in (public, private)]
    assert slots == (["NotStored", "Hidden"] if reader.dialect == "linker" else [None, None])
    assert reader.get(f"details/{public.action['entry_hash'].text}") is None
    reader.publish(public)
    assert reader.record(private.hash).entry is None
    assert reader.details(public.action["entry_hash"])["actions"] == [public.hash]


def test_an_app_action_cannot_claim_an_agents_entry(reader):
    alice, bob = Author(1), Author(2)
    joined = alice.records[2]
    entry, weight = joined.action["entry_hash"], joined.action["weight"]
    claim = bob.sign("Create", entry_type=app_type("Public"), entry_hash=entry, weight=weight)
    reader.publish(claim, joined)
    assert (reader.record(claim.hash), reader.record(entry)) == (claim, joined)
    assert reader.details(entry)["actions"] == [joined.hash]


def test_links(reader):
    author = Author()
    target = author.create(b"target")
    links = [author.link(target, b"ab"), author.link(target, b"ac", kind=1), author.link(target, b"b", zome=2)]
    mine = author.link(target, base=hashes.wrap(hashes.ENTRY, author.agent.core))
    reader.publish(*reversed(author.records))
    first, second, third = (link.hash for link in links)
    assert reader.links() == [first, second, third]
    assert reader.links(tag=b64encode(b"a")) == reader.links(zome_index=0) == [first, second]
    assert reader.links(zome_index=0, type=1) == [second]
    assert reader.links(author.agent) == [mine.hash]
    reader.publish(author.unlink(links[1]))
    assert reader.links() == [first, third]


def test_a_chain_with_a_gap(reader):
    author = of_every_type()
    records, agent = author.records, author.agent
    reader.publish(*records[:3], *records[4:])
    activity = reader.get(f"agent_activity/{agent.text}")
    assert [seq for seq, _ in activity["valid_activity"]["Hashes"]] == [0, 1, 2, 4, 5, 6, 7, 8]
    assert parse_hash(activity["status"]["Valid"]["hash"]) == records[8].hash
    assert reader.get(f"agent_activity/{agent.text}", request="status")["valid_activity"] == "NotRequested"
    assert reader.chain(agent, records[4].hash) == "IncompleteChain"
    assert reader.chain(Author(2).agent, records[2].hash) is None
    assert reader.chain(agent, UNKNOWN) == ({"ChainTopNotFound": list(UNKNOWN)} if reader.dialect == "linker" else None)

    reader.publish(records[3])
    for cached in (False, True):
        listed = reader.chain(agent, records[4].hash, include_cached_entries=cached)["Activity"]["activity"]
        found = [parse_record(item["action"] | {"entry": item["cached_entry"]}) for item in listed]
        assert found == [record if cached else record._replace(entry=None) for record in records[4::-1]]


@pytest.mark.parametrize(
    ("route", "more", "case"),
    [
        (f"record/{Author().agent.text}", {}, "hash"),
        ("links", {"base": BASE.text, "type": 1}, "type"),
        (f"agent_activity/{Author().agent.text}", {"request": "all"}, "request"),
        ("must_get_agent_activity", {"body": b"[]"}, "body"),
        ("must_get_agent_activity", {}, "method"),
    ],
)
def test_a_malformed_read(sites, tmp_path, route, more, case):
    with Database(tmp_path / "store") as database:
        answer = Reader(sites / "api", database, None).answer(route, **more)
    status, detail = linker.ERRORS[case]
    assert answer.status == status and re.fullmatch(
        re.sub(r"\\{\w+\\}", ".+", re.escape(detail)), json.loads(answer.body)["error"]
    )


def test_any_order_of_ops_gives_the_same_answers(sites, tmp_path):
    # The two chains have the same timestamps and entries, so only their hashes can order them.
    alice, bob = of_every_type(1), of_every_type(2)
    for author in (alice, bob):
        author.link(alice.records[4])
        author.update(alice.records[5], b"third")
        author.delete(bob.records[5])
    records, answers = alice.records + bob.records, []
    for seed in range(6):
        chance, batch = random.Random(seed), ops_of(*records)
        batch += chance.sample(batch, 20)
        chance.shuffle(batch)
        with Database(tmp_path / f"store-{seed}") as database:
            reader = Reader(sites / "api", database, "linker")
            for start in range(0, len(batch), size := chance.randint(10, 40)):
                reader.publish_ops(batch[start : start + size])
            answers.append(reader.everything(records))
    assert len(answers[0]) > 100
    assert all(other == answers[0] for other in answers[1:])


def test_only_its_author_can_change_a_note(sites, reader):
    reader.dna = parse_hash(discovery(sites)["notes"]["dna"])
    alice, bob = Author(1, reader.dna), Author(2, reader.dna)
    link = alice.link(note := alice.create(b"a note"))
    entry = note.action["entry_hash"]
    reader.publish(bob.delete(note), bob.unlink(link), bob.update(note, b"other"), note, link)
    assert (reader.record(entry), reader.links()) == (note, [link.hash])
    assert reader.details(note.hash)["deletes"] == reader.details(entry)["updates"] == []
    reader.publish(alice.delete(note), alice.unlink(link))
    assert (reader.record(entry), reader.links()) == (None, [])


@pytest.mark.slow
def test_accepted_notes_are_merged_with_the_store(build_once, reader):
    site = built(build_once, "api", "full") / "dist"
    dna = parse_hash(load(site / ".well-known/harness.json")["notes"]["dna"])
    reader = Reader(site, reader.database, reader.dialect, dna)
    ann, ben = NOTES[:2]
    base, entry = ann.link.action["base_address"], ann.create.action["entry_hash"]
    accepted = sorted([ann.link.hash, ben.link.hash])
    assert (reader.record(ann.hash), reader.links(base)) == (ann.create, accepted)
    assert reader.details(entry)["actions"] == sorted([ann.hash, ben.hash])

    stranger = Author(1, dna)
    pending = stranger.link(stranger.create(b"a new note"), base=base)
    reader.publish(pending, stranger.unlink(ben.link))
    assert reader.links(base) == [*accepted, pending.hash]

    withdrawing = Author(ord("a"), dna)
    assert withdrawing.agent == ann.author
    reader.publish(withdrawing.delete(ann.create), withdrawing.unlink(ann.link))
    assert (reader.record(entry), reader.links(base)) == (ben.create, [ben.link.hash, pending.hash])


def edition_records(sites):
    facts = discovery(sites)["records"]
    reader, publisher = Reader(sites / "api", None, None, parse_hash(facts["dna"])), parse_hash(facts["publisher"])
    head = parse_hash(reader.get(f"agent_activity/{publisher.text}")["status"]["Valid"]["hash"])
    return reader.dna, [parse_record(item["action"]) for item in reader.chain(publisher, head)["Activity"]["activity"]]


@pytest.mark.parametrize(("own", "wanted"), [("api", "linker"), ("linker", "api")])
def test_an_edition_in_the_other_dialect_is_as_if_it_had_been_built_so(sites, own, wanted):
    dna, records = edition_records(sites)
    translated = Reader(sites / own, None, wanted, dna).everything(records)
    assert json.dumps(translated) == json.dumps(Reader(sites / wanted, None, None, dna).everything(records))


@pytest.mark.slow
def test_the_store_cannot_change_an_edition(sites, reader):
    reader.dna, records = edition_records(sites)
    before = reader.everything(records)
    stranger, link = Author(1, reader.dna), records[0]
    reader.publish(stranger.unlink(link), stranger.link(link, base=link.action["base_address"]))
    assert reader.everything(records) == before


def test_a_lost_file_is_not_a_missing_record(sites, tmp_path):
    dna, records = edition_records(sites)
    site = shutil.copytree(sites / "api", tmp_path / "site")
    (site / f"dht/{dna.text}/record/{records[0].hash.text}").unlink()
    assert Reader(site, None, "linker", dna).answer(f"record/{records[0].hash.text}").status == 500


def test_a_store_of_schema_1_opens_whole(sites, tmp_path):
    author, frozen = of_every_type(), REPO / "tests/frozen/linker-store-1/store.sqlite"
    with Database(shutil.copy(frozen, tmp_path / "old")) as old, Database(tmp_path / "new") as new:
        readers = [Reader(sites / "api", database, "api") for database in (old, new)]
        readers[1].publish(*author.records)
        assert readers[0].everything(author.records) == readers[1].everything(author.records)
        readers[0].publish(later := author.create(b"later"))
        assert readers[0].record(later.hash) == later
        with old.snapshot() as connection:
            agents = connection.execute("SELECT agent, capabilities, label FROM allowed_agents").fetchall()
            assert agents == [(author.agent, '["dht_read", "dht_write"]', "A sample")]
            rejected = connection.execute("SELECT dna, action_hash FROM rejected_notes").fetchall()
            assert rejected == [(DNA, author.records[4].hash)]
