"""The main flows in Debian's Firefox ESR. Playwright drives only its own build of Firefox, so these use Selenium."""

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException, TimeoutException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.expected_conditions import staleness_of
from selenium.webdriver.support.wait import WebDriverWait

from tests import outside, servers

pytestmark = pytest.mark.slow

# geckodriver itself turns off updates, telemetry and safe browsing.
PREFERENCES = {
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "browser.topsites.contile.enabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disablePrefetch": True,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    # With no cache of its own, it can answer from nothing but a kept edition once the server is stopped.
    "browser.cache.disk.enable": False,
    "browser.cache.memory.enable": False,
}


@pytest.fixture(scope="module")
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = outside.program("firefox-esr")
    options.add_argument("-headless")
    for name, value in PREFERENCES.items():
        options.set_preference(name, value)
    # Given a driver's path, Selenium downloads none.
    service = webdriver.FirefoxService(outside.program("geckodriver"))
    service.env = {**service.env, "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    with webdriver.Firefox(options, service) as driver:
        yield driver


def shown(firefox, selector, words=""):
    """Wait for a visible element that holds the words."""

    def find(_):
        found = firefox.find_elements(By.CSS_SELECTOR, selector)
        return next((each for each in found if each.is_displayed() and words in each.text), None)

    wait = WebDriverWait(firefox, 30, 0.1, [StaleElementReferenceException])
    try:
        return wait.until(find)
    except TimeoutException:
        pytest.fail(f"no {selector} shows {words!r} at {firefox.current_url}:\n{firefox.page_source[-3000:]}")


def find_read_verify_and_search(firefox, origin):
    firefox.get(f"{origin}/")
    shown(firefox, "input[type=search]").send_keys("john 2:24", Keys.ENTER)
    shown(firefox, ".marked > a", "24")
    shown(firefox, "a[rel=next]").click()
    shown(firefox, "h1", "John 3")

    for verse in (18, 16):
        number = shown(firefox, f"#v{verse} > a")
        firefox.execute_script("arguments[0].scrollIntoView(); scrollBy(0, -100)", number)
        number.click()
        shown(firefox, "#chosen", f"John 3:{verse}")
    assert [each.text for each in firefox.find_elements(By.CSS_SELECTOR, ".marked > a")] == ["16", "17", "18"]
    assert firefox.current_url.endswith("#v16-18")
    shown(firefox, "#panel button", "Verify").click()
    shown(firefox, "#said", "Verified")
    firefox.execute_script("document.querySelector('#v17 [data-ref]').append('.')")
    shown(firefox, "#panel button", "Verify").click()
    shown(firefox, "#said", "Failed")

    shown(firefox, "#bookmark").click()
    shown(firefox, "#note").click()
    firefox.switch_to.active_element.send_keys("At ", origin)
    # The driver's own refresh is a forced one, which passes the service worker by.
    page = shown(firefox, "html")
    firefox.execute_script("location.reload()")
    WebDriverWait(firefox, 30).until(staleness_of(page))
    shown(firefox, "#own-marks + ul", f"At {origin}")
    firefox.get(f"{origin}/marks")
    shown(firefox, "#marks .own", f"At {origin}")

    firefox.get(f"{origin}/search")
    shown(firefox, "input[type=search]").send_keys("so loued world", Keys.ENTER)
    shown(firefox, "#hits mark", "loved")
    shown(firefox, "#hits a", "John 3:16").click()
    shown(firefox, ".marked", "For God so loved")


@pytest.mark.parametrize(("server", "folder"), [(servers.harnessd, "full"), (servers.plain, "compact")])
def test_the_main_flows(firefox, sites, server, folder):
    with server(sites / folder) as origin:
        find_read_verify_and_search(firefox, origin)


def test_the_main_flows_with_the_server_stopped(firefox, sites):
    with servers.harnessd(sites / "full") as origin:
        firefox.get(f"{origin}/foundation")
        shown(firefox, "#offline button", "Keep this edition").click()
        shown(firefox, "#offline [role=status]", "now works with no connection")
    find_read_verify_and_search(firefox, origin)


def test_a_highlight_follows_and_two_editions_keep_their_place(firefox, readers):
    firefox.get(f"{readers}/foundation/ps/23")
    shown(firefox, "#v1 > a").click()
    shown(firefox, "[data-colour=green]").click()
    firefox.get(f"{readers}/sources/greek/foundation/ps/22")
    WebDriverWait(firefox, 30).until(
        lambda _: "63, 185, 80" in shown(firefox, "#v1 [data-ref]").value_of_css_property("background-color")
    )

    firefox.get(f"{readers}/passage?ref=jn.3&beside=nav#v30")
    WebDriverWait(firefox, 30).until(lambda _: firefox.execute_script("return history.state?.place"))
    top = "return Math.round(document.getElementById('p1-v30')?.getBoundingClientRect().top / 10)"
    before = firefox.execute_script(top)
    # The driver's own refresh is a forced one, which passes the service worker by.
    page = shown(firefox, "html")
    firefox.execute_script("location.reload()")
    WebDriverWait(firefox, 30).until(staleness_of(page))
    WebDriverWait(firefox, 30).until(lambda _: firefox.execute_script(top) == before)
    shown(firefox, "[data-turn=prev]").click()
    shown(firefox, "h1", "John 2")
