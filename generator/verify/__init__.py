"""Checks of a built site. They trust nothing that is served, and have their own code for hashes and pages."""
