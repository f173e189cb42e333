"""Checks a source's chain, its seal and its readers' notes."""
