"""The rules for reading plans."""

from typing import Any

from generator.check.probe import Probe, Rules, Skipped, header, need
from generator.protocol import addresses


def _plans(probe: Probe) -> list[Any]:
    if "plans" not in probe.site_layers:
        raise Skipped("the site has no plans")
    names = [plan["name"] for plan in probe.json(addresses.PLANS_TABLE)["plans"]]
    return [probe.short_lived_json(f"{addresses.PLANS}/{name}").json() for name in names]


def plan_files(probe: Probe) -> None:
    """A plan is JSON and has a page, and one with dates has a calendar"""
    for plan in _plans(probe):
        header(probe.get(page := addresses.PLAN_PAGES + plan["name"]), "Content-Type", "text/html")
        if isinstance(plan["days"][0]["day"], str):
            header(probe.get(f"{page}.ics"), "Content-Type", "text/calendar")


def plan_days(probe: Probe) -> None:
    """The plans are listed, a day has its passages, and an unknown day is not_found"""
    plans = _plans(probe)
    listed = probe.short_lived_json(addresses.PLANS).json()["plans"]
    need([plan["name"] for plan in listed] == [plan["name"] for plan in plans], "the list has other plans")
    path, day = f"{addresses.PLANS}/{plans[0]['name']}", plans[0]["days"][0]
    passages = probe.json(addresses.PASSAGES + day["ref"])["passages"] if day["ref"] else []
    need(probe.short_lived_json(f"{path}/{day['day']}").json()["passages"] == passages, "a day has other passages")
    probe.problem(f"{path}/13-45", 404, "not_found")


def rules() -> Rules:
    return Rules(static=[plan_files], with_resolver=[plan_days])
