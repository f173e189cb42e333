"""How soon the pages answer on a slow or silent network, in Chromium: python -m benchmarks.pages"""

import random
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.measure import HARNESS, run, verdict, workspace
from generator import bundled

ORIGIN = "http://127.0.0.1:16119"
SLOW = {"offline": False, "latency": 400, "downloadThroughput": 50_000, "uploadThroughput": 50_000}
TRIES = 50


def slow_page(browser: Browser) -> Page:
    """With 400 ms of latency, 400 kbit/s and no cache."""
    page = browser.new_context(permissions=["clipboard-read", "clipboard-write"]).new_page()
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.setCacheDisabled", {"cacheDisabled": True})
    session.send("Network.emulateNetworkConditions", SLOW)
    return page


def seconds_until(page: Page, path: str, selector: str) -> float:
    start = time.perf_counter()
    page.goto(f"{ORIGIN}/{path}", wait_until="commit")
    page.locator(selector).first.wait_for()
    return time.perf_counter() - start


def right_links(browser: Browser) -> int:
    """Of two quick taps. Five tabs take turns, as each spends most of its time waiting."""
    pages, chance, right = [slow_page(browser) for _ in range(5)], random.Random(29), 0
    for turn in range(TRIES // len(pages)):
        for page in pages:
            page.goto(f"{ORIGIN}/foundation/jn/3?{turn}", wait_until="commit")
            page.locator("#v18").wait_for()
            page.wait_for_timeout(chance.randrange(1200))
            for n in (16, 18):
                page.locator(f"#v{n} > a").click()
        for page in pages:
            page.locator("#link").click()
            page.get_by_text("Link copied.").wait_for()
            right += page.evaluate("navigator.clipboard.readText()") == f"{ORIGIN}/foundation/jn/3#v16-18"
    return right


def with_the_server_silent(browser: Browser, server: "subprocess.Popen[bytes]") -> tuple[float, float]:
    """The seconds until a kept chapter's text, and then until its panel."""
    page = browser.new_page()
    page.goto(f"{ORIGIN}/foundation")
    promised = page.locator("#offline small").inner_text()
    page.locator("#offline button").click()
    page.get_by_text("now works with no connection").wait_for(timeout=300_000)
    print(f"{promised}. {page.locator('#offline li').inner_text()}")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    server.send_signal(signal.SIGSTOP)
    text, start = seconds_until(page, "foundation/jn/3", ".live #v16"), time.perf_counter()
    page.locator("#v16 > a").click()
    page.locator("#copy").wait_for()
    return text, time.perf_counter() - start


def build(work: Path) -> Path:
    corpus = Path(shutil.copytree(bundled.CORPUS, work / "corpus"))
    run(*HARNESS, "revise", "kjv-1769", "second", "--corpus", corpus)
    run(*HARNESS, "build", "--corpus", corpus, "--out", work / "dist", "--layout", "compact")
    return work / "dist"


def main() -> bool:
    with workspace() as work, sync_playwright() as playwright:
        command = [*HARNESS, "serve", str(build(work)), "--port", ORIGIN.rpartition(":")[2]]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
            try:
                time.sleep(2)
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                paired = seconds_until(slow_page(browser), "passage?ref=jn.3&beside=second", ".paired .verse")
                right = right_links(browser)
                text, panel = with_the_server_silent(browser, server)
            finally:
                server.kill()
    met = [
        verdict("slow: side by side, s", paired, most=10),
        verdict(f"slow: right links of {TRIES} pairs of taps", right, least=TRIES),
        verdict("silent: a kept chapter's text, s", text, most=2),
        verdict("silent: then its panel, s", panel, most=2),
    ]
    return all(met)


if __name__ == "__main__":
    sys.exit(not main())
