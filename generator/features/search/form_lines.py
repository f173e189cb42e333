"""A search lexicon as its file has it: one string, with a line for each form. resolver/form-lines.js reads it.

A JavaScript object with these thousands of keys would take a third of a quotation check's time to make.
"""

from generator.features.search.tables import Lexicon


def write(lexicon: Lexicon) -> str:
    """The lines are in the order in which JavaScript compares strings, so that it can bisect them."""
    forms = sorted(lexicon, key=lambda form: form.encode("utf-16-be"))
    return "".join(f"{form}\t{lexicon[form]}\n" for form in forms)
