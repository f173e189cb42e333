"""Reading a record back from its JSON."""

import orjson
import pytest

from generator.records import dialects
from generator.records.actions import InvalidRecord
from tests.records.authors import of_every_type


@pytest.mark.parametrize("dialect", dialects.BY_NAME.values())
def test_every_type_comes_back_from_either_dialect(dialect):
    author = of_every_type()
    author.create(b"", "Private")
    author.link(author.create(b""), tag=b"")
    for record in author.records:
        assert dialects.parse_record(orjson.loads(dialect.dump(dialect.record(record)))) == record
        assert dialects.parse_record(orjson.loads(dialect.dump(dialect.signed(record)))) == record._replace(entry=None)


@pytest.mark.parametrize("document", [None, [], {}, {"action": {"timestamp": []}}, {"signed_action": {"hashed": 1}}])
def test_other_json_is_refused(document):
    with pytest.raises(InvalidRecord):
        dialects.parse_record(document)
