"""The search page and the 404 page."""

import re

import pytest
from playwright.sync_api import expect

from tests import servers
from tests.pages.test_browser import find, marked
from tests.sites import kjv


def forgive_404s(page):
    page.errors[:] = [error for error in page.errors if "404" not in error]


def test_back_restores_the_list_of_books(page, origin):
    books = page.get_by_label("Book", exact=True)
    page.goto(f"{origin}/search?q=love")
    books.select_option("jn")
    expect(page).to_have_url(f"{origin}/search?q=love&book=jn")
    page.go_back()
    expect(page.locator("#hits li").first).to_be_visible()
    expect(books).to_have_value("")
    find(page, "mercy")
    expect(page).to_have_url(f"{origin}/search?q=mercy&book=")


def test_typing_in_the_list_waits_for_enter(page, origin):
    page.goto(f"{origin}/search?q=love")
    expect(page.locator("#hits li").first).to_be_visible()
    page.get_by_label("Book", exact=True).press_sequentially("Jude", delay=150)
    assert page.url == f"{origin}/search?q=love"
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{origin}/search?q=love&book=jd")


def test_a_refused_reference_is_explained_and_not_searched_for(page, origin):
    reasons = {
        "John 3:99": "The last verse of that chapter is 36. Read John 3.",
        "Jude 5:1": "The last chapter of that book is 1. Read Jude.",
        "John 3:18-16": "That reference is not clear. Did you mean John 3:16-18?",
        "Jhon 3:16": "That is not clearly the name of one book. Did you mean John 3:16?",
        "Everlasting 3:16": "This edition has no book of that name.",
        "Ruth 1:1": "This edition does not have that book.",
        "Genesis": "Read Genesis.",
    }
    page.goto(f"{origin}/search")
    for words, reason in reasons.items():
        find(page, words)
        expect(page.locator("#hint")).to_have_text(reason)
        expect(page.locator("#found")).to_be_empty()
        expect(page.locator("#hits li, #near li")).to_have_count(0)
    find(page, "???")
    expect(page.locator("#found")).to_have_text("Type a word or a reference.")
    page.errors[:] = [error for error in page.errors if "400" not in error]


def test_a_name_a_number_and_a_pasted_verse_are_searched_for(page, origin):
    page.goto(f"{origin}/search?q=the shepherd psalm")
    expect(page.locator("#passages li a").first).to_have_attribute("href", "/foundation/ps/23")
    verses = kjv().by_ref["jn.3"].verses
    for words, found in (("7", "Seven times"), (f"{verses[16]} {verses[17]}", "John 3:1")):
        find(page, words)
        expect(page.locator("#hits li", has_text=found).first).to_be_visible()
        expect(page.locator("#hint")).not_to_contain_text("reference")


def test_another_edition_keeps_the_book_and_the_page(page, origin):
    page.goto(f"{origin}/search?q=the&book=jn&offset=20")
    page.locator("details.edition summary").click()
    page.locator("[data-edition=draft]").click()
    expect(page).to_have_url(f"{origin}/sources/draft/search?q=the&book=jn&offset=20")
    expect(page.locator("#found")).to_contain_text("21 to ")
    page.goto(f"{origin}/sources/draft/search?q=God&book=gn&offset=200")
    expect(page.locator("#found")).to_contain_text("all books were searched")
    expect(page.locator("#hits li").first).to_be_visible()


@pytest.mark.parametrize("server", [servers.harnessd, lambda dist: servers.nginx(dist, servers.free_port())])
def test_a_mistyped_address_leads_somewhere(page, sites, server):
    with server(sites / "full") as origin:
        for path in ("foundation/john/3/16", "FOUNDATION/JN/3#v16", "foundation/jn.3.16"):
            page.goto(f"{origin}/{path}")
            expect(page).to_have_url(f"{origin}/foundation/jn/3#v16")
            expect(marked(page)).to_have_text(["16"])

        assert page.goto(f"{origin}/sources/draft/foundation/jn/99").status == 404
        expect(page.locator("#hint")).to_have_text("The last chapter of that book is 3. Read John.")
        expect(page.locator("#hint a")).to_have_attribute("href", "/sources/draft/foundation/jn")
        find(page, "love")
        expect(page).to_have_url(re.compile(r"/sources/draft/search\?q=love"))

        assert page.goto(f"{origin}/sources/zz/").status == 404
        expect(page.locator("#hint")).to_have_text("This site does not have that edition.")
    forgive_404s(page)
