from generator.protocol import routes
from tests.engine.calling import call
from tools import write_schemas


def test_the_javascript_types_are_those_of_the_python_schemas():
    assert write_schemas.TARGET.read_text("utf-8") == write_schemas.text(), "Run `python -m tools.write_schemas`."


def test_every_route_of_ours_has_a_handler():
    assert {route["name"] for route in routes.ROUTES if route["api"] == "harness"} == set(call("handlers"))
