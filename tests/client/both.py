"""The same calls through either client."""

import harness
from generator.client.tools import ProvingTools
from generator.protocol import tool_table
from tests.client.hosts import hosting
from tests.client.test_client import assert_has_each_key
from tests.jsclient.calling import calls


def in_python(site, *made, **trust):
    """Each call is a name, its strings, and its options, even if they are {}."""
    client, outcomes = harness.Client(site, **trust), []
    for name, *given, options in made:
        try:
            result = getattr(client, name)(*given, **options)
            assert_has_each_key(result, result.json())
            outcomes.append({"result": result.json() | {"verified": result.verified}})
        except harness.Error as error:
            outcomes.append({"problem": error.problem})
    return outcomes


def in_javascript(site, *made, **trust):
    with hosting(site) as host:
        return calls(site, host.url, *made, **trust)


def verified(outcomes):
    return [outcome["result"]["verified"] for outcome in outcomes]


def call_tool(site, name, arguments, publisher=None):
    tool = next(tool for tool in tool_table.table()["tools"] if tool["name"] == name)
    return ProvingTools(harness.Client(site, None, publisher), str(site), None, publisher).fetch(tool, arguments)
