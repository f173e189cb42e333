"""The client's calls, which client.js answers."""

from generator.client import client as core
from generator.features.plans.answers import Plan, Plans, Reading


class Client(core.Client):
    def plans(self, *, source: str | None = None) -> Plans:
        """The site's reading plans. They are the site's word, so `verified` is false."""
        return self._ask(Plans, "plans", source)

    def plan(self, name: str, *, source: str | None = None) -> Plan:
        """A plan's days, in the edition's own numbers."""
        return self._ask(Plan, "plan", source, name)

    def reading(self, name: str, day: int | str, *, source: str | None = None) -> Reading:
        """A day of a plan, with its verses proved. `day` is a number, MM-DD or YYYY-MM-DD."""
        return self._ask(Reading, "reading", source, name, str(day))
