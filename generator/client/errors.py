"""The one error that the public API raises."""

from generator.errors import HarnessError
from generator.protocol.problems import CODES

OWN_STATUSES = {
    "argument_invalid": 400,
    "build_failed": 400,
    "proof_failed": 502,
    "root_untrusted": 502,
    "publisher_untrusted": 502,
    "site_damaged": 502,
    "site_unreachable": 503,
}
"""The titles that a client gives and no site does, with the status that a gateway would send for each."""


class Error(HarnessError):
    """A call failed. The attributes are those of a problem document, and `str(error)` is a message for a person.

    `title` is a code of the protocol, such as `verse_out_of_range`, or one of the client's, such as `proof_failed`.
    """

    def __init__(self, title: str, detail: str, max: int | None = None, suggestion: str | None = None) -> None:
        super().__init__(title, detail, max, suggestion)
        self.title, self.detail, self.max, self.suggestion = title, detail, max, suggestion
        self.status = CODES[title].status if title in CODES else OWN_STATUSES[title]

    def __str__(self) -> str:
        return self.detail + (f" Try {self.suggestion}." if self.suggestion else "")

    @property
    def problem(self) -> dict[str, str | int]:
        """The problem as plain JSON. It has `max` and `suggestion` only where they apply."""
        keys = ("title", "status", "detail", "max", "suggestion")
        return {key: value for key in keys if (value := getattr(self, key)) is not None}
