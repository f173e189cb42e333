import json
import subprocess
import sysconfig
from pathlib import Path

import httpx
import pytest

from tests import outside, servers
from tests.agents import official
from tests.hosts import aws
from tests.library import collection
from tests.publishing import everything
from tests.resolver import asking
from tests.resolver.test_references import CASES, outcome
from tests.sites import add_source, harness, load

s3 = aws.s3


def ask_lambda(dist, requests):
    return asking.in_node(dist, requests, "lambda.js")


def test_the_adapter_passes_the_table_of_cases(whole_site):
    replies = ask_lambda(whole_site, [asking.typed(text, route) for route, text, _ in CASES])
    assert [[route, text, outcome(reply)] for (route, text, _), reply in zip(CASES, replies, strict=True)] == CASES


def test_the_adapter_changes_no_answer(layouts):
    target = "/api/v1/verses/Salmos%203:1?source=muestra"
    requests = [target, "/foundation/jn/3", "/nothing", "//x/health", asking.searching("God so loved")]
    requests += [{"target": target, "method": method} for method in ("HEAD", "OPTIONS", "POST")]
    requests += [{"target": target, "etag": "*"}]
    for ours, plain in zip(ask_lambda(layouts[0], requests), asking.in_node(layouts[0], requests), strict=True):
        assert (ours.status, ours.headers, ours.body) == (plain.status, plain.headers, plain.body)


def test_an_answer_over_the_limit_is_a_problem(dist):
    (dist / "large.txt").write_text("x" * 6 * 2**20)
    (reply,) = ask_lambda(dist, ["/large.txt"])
    assert (reply.status, reply.json["title"]) == (502, "answer_too_large")


def test_there_is_one_distribution_and_no_replica_to_hold_up_deleting_it(small_site):
    harness("host", "s3", small_site)
    kinds = [each["Type"] for each in load("aws/template.json")["Resources"].values()]
    assert kinds.count("AWS::CloudFront::Distribution") == kinds.count("AWS::Lambda::Url") == 1
    assert "LambdaFunctionAssociations" not in Path("aws/template.json").read_text()


def test_too_many_drafts_are_refused(dist):
    table = load("dist/tables/site.json")
    table["sources"] |= {f"draft-{n}": table["sources"]["kjv-small"] | {"pinned": False} for n in range(200)}
    Path("dist/tables/site.json").write_text(json.dumps(table))
    assert "200 drafts" in harness("host", "s3", status=1)
    assert not Path("aws").exists()


@pytest.mark.slow
def test_cfn_lint_accepts_the_template(small_site):
    harness("host", "s3", small_site)
    linter = Path(sysconfig.get_path("scripts"), "cfn-lint")
    subprocess.run([linter, "--regions", "us-east-1", "--", "aws/template.json"], check=True)


@pytest.mark.slow
@pytest.mark.parametrize(("path", "layout"), [("", "full"), ("/my/bible", "compact")])
def test_the_stack_passes_check_and_files_cost_no_invocation(s3, path, layout):
    """The compact site is a library."""
    node, port = outside.node("@aws-sdk/client-s3"), servers.free_port()
    base = f"http://127.0.0.1:{port}{path}"
    everything.add(official.corpus(Path("corpus")), "kjv-small")
    for source in collection.IDS if layout == "compact" else ():
        add_source(Path("corpus"), source, collection.edition(source))
    harness("build", "--base-url", base, "--layout", layout)
    harness("host", "s3")
    harness("deploy", s3.url)
    # Lambda's runtime supplies the SDK.
    Path("node_modules").symlink_to(outside.NODE_HOME / "node_modules")
    command = [node, outside.NODE_HOME / "cloudfront.js", Path("aws").resolve(), s3.bucket, port]
    with servers.running(command, port, env={"AWS_REGION": "us-east-1"}), httpx.Client(base_url=base) as client:
        everything.assert_checked(harness("check", base))
        harness("verify", base)
        official.assert_serves_mcp(base)

        export = client.get("exports/kjv.txt")
        for tag in (export.headers["etag"], '"an earlier file"'):
            assert client.get("exports/kjv.txt", headers={"Range": "bytes=5-", "If-Range": tag}).text == export.text

        style = next(Path("dist").glob("assets/css/style.*")).relative_to("dist").as_posix()
        files = ["", "foundation/jn/3", "foundation/jn/3/", "search?q=God", style, "exports/kjv.txt", "api/v1/books"]
        files += ["api/v1/chapters/jn.3", "sources/kjv-small/api/v1/chapters/jn.3", "sources/muestra/"]
        files += ["api/v1/chapters/ps.3?source=muestra", "foundation/jn/3?source=draft&utm=x", "?source=muestra"]
        files += ["api/v1/verses/jn.3.16"] if layout == "full" else []
        others = ["api/v1/verses/jn.3.16-18", "api/v1/search?q=God", "api/v1/chapters/jn.3?source=&source=draft"]
        others += ["api/v1/chapters/jn.3?%73ource=draft", "health?%73ource=draft"]
        replies = asking.in_quickjs(Path("dist"), [f"{path}/{address}" for address in files + others])
        for address, reply in zip(files + others, replies, strict=True):
            response = client.get(f"{base}/{address}")
            assert (response.status_code, response.text) == (200, reply.body), address
            assert response.headers["x-invocations"] == str(int(address in others)), address
            wanted = {
                name: value for name, value in reply.headers.items() if name not in ("etag", "x-harness-resolver")
            }
            assert {name: response.headers.get(name) for name in wanted} == wanted, address
