"""harnessd beside nginx under wrk, and the JavaScript resolver's CPU time: python -m benchmarks.serving"""

import json
import re
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from benchmarks.measure import HARNESS, run, verdict, workspace
from generator import bundled

ROUNDS = 7
PORTS = {"harnessd": 16111, "nginx": 16112}

# Each target in turn, so that no one answer is all that is measured.
_EACH_IN_TURN = """
local requests, at = {}, 0
init = function(args)
  for target in io.lines(args[1]) do requests[#requests + 1] = wrk.format("GET", target) end
end
request = function() at = at % #requests + 1 return requests[at] end
"""


def verses(dist: Path) -> list[list[str]]:
    """The ref, the display and the text of each."""
    return [line.split("\t") for line in (dist / "exports/kjv.txt").read_text("utf-8").splitlines()]


def verse_files(dist: Path) -> list[str]:
    return [f"/api/v1/verses/{ref}" for ref, _, _ in verses(dist)]


@contextmanager
def serving(command: Sequence[object], port: int) -> Iterator[None]:
    with subprocess.Popen(list(map(str, command)), stderr=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None:
                with socket.socket() as probe:
                    if not probe.connect_ex(("127.0.0.1", port)):
                        break
                time.sleep(0.1)
            time.sleep(3)  # harnessd listens while it checks the root.
            yield
        finally:
            server.terminate()


def load(port: int, work: Path, targets: list[str], seconds: int = 3, connections: int = 32) -> tuple[float, int]:
    """(requests a second, errors)"""
    (work / "targets.lua").write_text(_EACH_IN_TURN)
    (work / "targets.txt").write_text("\n".join(targets))
    command = ["wrk", "-t1", f"-c{connections}", f"-d{seconds}s", "-s", f"{work}/targets.lua"]
    report = subprocess.check_output([*command, f"http://127.0.0.1:{port}", "--", f"{work}/targets.txt"], text=True)
    errors = re.findall(r"(?:connect|read|write|timeout|3xx responses:) (\d+)\b(?![.\d])", report)
    return float(re.findall(r"Requests/sec:\s+(\S+)", report)[0]), sum(map(int, errors))


def javascript(dist: Path, *targets: str) -> list[dict[str, float]]:
    results: list[dict[str, float]] = json.loads(
        subprocess.check_output(["node", Path(__file__).parent / "resolver.js", dist, *targets])
    )
    return results


def main() -> bool:
    with workspace() as work:
        dist = work / "dist"
        work.chmod(0o755)
        run(*HARNESS, "build", "--corpus", bundled.CORPUS, "--out", dist)
        site = subprocess.check_output([*HARNESS, "host", "nginx", dist, "--listen", f"127.0.0.1:{PORTS['nginx']}"])
        top = f"daemon off; worker_processes auto; pid {work}/pid; events {{}}"
        (work / "nginx.conf").write_text(f"{top} http {{ access_log off; {site.decode()} }}")
        with (
            serving([*HARNESS, "serve", dist, "--port", PORTS["harnessd"]], PORTS["harnessd"]),
            serving(["nginx", "-c", work / "nginx.conf", "-e", "stderr"], PORTS["nginx"]),
        ):
            rounds = [
                {name: load(port, work, verse_files(dist)) for name, port in PORTS.items()} for _ in range(ROUNDS)
            ]
        psalm, chapters, span = javascript(
            dist,
            "/api/v1/verses/Psalm%20119:1-176",
            "/api/v1/passages/jb.5-42,ps.117,ps.134",
            "/api/v1/resolve/127.18.1.1-20.20",
        )
    rates = {name: median(each[name][0] for each in rounds) for name in PORTS}
    print(", ".join(f"{name} {rate:,.0f} requests/s" for name, rate in rates.items()))
    met = [
        verdict("harnessd / nginx", rates["harnessd"] / rates["nginx"], least=0.25),
        verdict("errors", sum(errors for each in rounds for _, errors in each.values()), most=0),
        verdict("Psalm 119:1-176 in JavaScript, warm, CPU ms", psalm["warm"], most=5),
        verdict("Psalm 119:1-176 in JavaScript, cold, CPU ms", psalm["cold"], most=5),
        verdict("40 chapters in JavaScript, cold, CPU ms", chapters["cold"], most=50),
        verdict("40 chapters in JavaScript, reads", chapters["reads"], most=50),
        verdict("a long quartet span in JavaScript, cold, CPU ms", span["cold"], most=50),
    ]
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
