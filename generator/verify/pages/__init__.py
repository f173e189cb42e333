"""Checks the scripture that a page shows, in any design."""
