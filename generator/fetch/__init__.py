"""Reads a built site, from a folder or from its host."""
