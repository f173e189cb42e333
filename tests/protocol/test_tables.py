import dataclasses

from generator.protocol import routes
from generator.protocol.feature import Later, features
from tests.engine.calling import call
from tools import write_generated


def test_the_generated_files_are_current():
    stale = [path.name for path, text in write_generated.files().items() if path.read_text("utf-8") != text]
    assert not stale, "Run `make generated`."


def test_every_route_of_ours_has_a_handler():
    assert {route["name"] for route in routes.table() if route["api"] == "harness"} == set(call("handlers"))


def test_every_function_that_a_record_names_is_there():
    records = [*features(), *(each.site_layer for each in features() if each.site_layer)]
    values = [getattr(record, field.name) for record in records for field in dataclasses.fields(record)]
    values += [command for each in features() for command in each.commands.values()]
    named = [value for value in values if isinstance(value, Later)]
    assert len(named) > 20 and all(callable(each.load()) for each in named)
