import json
import subprocess

from tests import outside


def calls(site, url, *made, without_ed25519=False, **options):
    """The outcome of each call, made in Node with the client of `site`: its `result` or `problem`, and `requests`."""
    given = {"module": str(site / "client.js"), "url": url, "options": options, "calls": made}
    script = [outside.node(), outside.NODE_HOME / "client.js"]
    return json.loads(
        subprocess.check_output(script, input=json.dumps(given | {"withoutEd25519": without_ed25519}), text=True)
    )


def titles(outcomes):
    return [outcome["problem"]["title"] if "problem" in outcome else None for outcome in outcomes]
