import re

import pytest
from playwright.sync_api import expect

from tests import servers
from tests.numbering.conftest import numbered  # noqa: F401
from tests.pages.test_browser import find, press
from tests.sites import MARKUP


@pytest.mark.parametrize(
    ("server", "folder", "path"),
    [
        (servers.plain, "compact", ""),
        (servers.plain, ".", "/my/bible"),
        (servers.harnessd, "full", ""),
    ],
)
def test_a_list_is_one_page_to_link_verify_and_print(page, sites, server, folder, path):
    with server(sites / folder) as origin:
        page.goto(f"{origin}{path}/search?q=John+2:24-3:2;+Jude+3")
        expect(page.locator("h1")).to_have_text("John 2:24-3:2; Jude 1:3")
        expect(page.locator("#passages h2")).to_have_text(["John 2", "John 3", "Jude 1"])
        expect(page.locator(".verse > a")).to_have_text(["24", "25", "1", "2", "3"])
        press(page, "Copy link")
        expect(page.locator("#said")).to_have_text("Link copied.")
        assert page.evaluate("navigator.clipboard.readText()") == f"{origin}{path}/passage?ref=jn.2.24-3.2,jd.1.3"
        press(page, "Verify")
        expect(page.locator("#said")).to_contain_text("Verified. The words of John 2:24-3:2; Jude 1:3")
        page.locator("[data-ref='jn.3.1']").evaluate("text => text.append('.')")
        press(page, "Verify")
        expect(page.locator("#said")).to_contain_text(re.compile("Failed.*John 3:1"))
        page.emulate_media(media="print")
        expect(page.locator("#tools")).to_be_hidden()
        expect(page.locator(".verse").last).to_be_visible()


def test_two_editions_are_lined_up_by_their_numbering(page, numbered):  # noqa: F811
    def cells(row):
        return page.locator("tbody tr").nth(row).locator("td")

    page.set_viewport_size({"width": 320, "height": 640})
    with servers.plain(numbered) as origin:
        page.goto(f"{origin}/foundation/ps/23/")
        page.locator("details.edition summary").click()
        page.get_by_role("link", name="Read side by side").click()
        page.get_by_label("Side by side with").select_option("greek")
        press(page, "Show")
        expect(cells(2)).to_have_text([re.compile("^2He maketh me"), "22:2ps.22.2"])
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        ours, theirs = (cell.bounding_box() for cell in cells(2).all())
        assert ours["y"] == theirs["y"]

        page.locator("details.edition summary").click()
        page.locator("[data-edition=greek]").click()
        expect(cells(2)).to_have_text(["2ps.22.2", re.compile("^23:2He maketh me")])

        page.goto(f"{origin}/passage/?ref=1sm.20.42&beside=hebrew")
        expect(cells(0)).to_have_text([re.compile("^42And Jonathan"), "421sm.20.4221:11sm.21.1"])
        page.goto(f"{origin}/sources/hebrew/passage/?ref=1sm.20.42-21.1&beside=greek")
        expect(page.locator("#passages h2")).to_have_count(2)


def test_gaps_refusals_and_markup(page, origin):
    page.goto(f"{origin}/sources/muestra/passage?ref=ps.3&beside=kjv-small")
    expect(page.locator("#hint")).to_contain_text("omite o une")
    rows = page.locator("tbody tr")
    expect(rows.nth(2).locator("a")).to_have_text(["2", "2", "3"])
    expect(rows.nth(3).locator("td:first-child small, [data-ref='ps.3.4']")).to_have_count(2)
    page.goto(f"{origin}/passage?ref=jn.3.16&beside=markup")
    expect(page.locator("td").last).to_contain_text(MARKUP)
    assert page.locator("img, [onerror], body script").count() == 0
    page.goto(f"{origin}/passage?ref=jn.3.99")
    expect(page.locator("#hint")).to_have_text("The last verse of that chapter is 36. Read John 3.")
    find(page, "John 2-3")
    expect(page.locator("#passages h2")).to_have_text(["John 2", "John 3"])
