from playwright.sync_api import expect

from tests import servers
from tests.numbering.conftest import numbered  # noqa: F401


def test_the_switch_and_compare_follow_the_numbering(page, numbered):  # noqa: F811
    with servers.plain(numbered) as origin:
        page.goto(f"{origin}/foundation/ps/23/")
        page.locator("#v2 > a").click()
        page.locator("#compare").click()
        expect(page.locator("#result section").nth(0)).to_have_text("Shaped (greek) Ψαλμοί 22:2ps.22.2")
        expect(page.locator("#result section").nth(2)).to_contain_text("Approximate")
        page.keyboard.press("Escape")
        page.locator("details.edition summary").click()
        expect(page.locator("[data-edition=odd] small")).to_have_text("odd, approximate")
        page.locator("[data-edition=greek]").click()
        expect(page.locator(".verse.marked")).to_contain_text("ps.22.2")

        page.goto(f"{origin}/foundation/1sm/20/")
        page.locator("#v42 > a").click()
        page.locator("#compare").click()
        expect(page.locator("#result p")).to_have_text("42 1sm.20.42 1 1sm.21.1")
