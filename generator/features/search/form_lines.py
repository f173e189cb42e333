"""A search vocabulary as its file has it: one string, with a line for each form. resolver/form-lines.js reads it.

A JavaScript object with these thousands of keys would take a third of a quotation check's time to make.
"""

from generator.features.search.tables import Vocabulary


def write(vocabulary: Vocabulary) -> str:
    """The lines are in the order in which JavaScript compares strings, so that it can bisect them."""
    forms = sorted(vocabulary, key=lambda form: form.encode("utf-16-be"))
    return "".join(f"{form}\t{vocabulary[form]}\n" for form in forms)
