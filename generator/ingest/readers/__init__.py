"""A module for each format, with what several formats share. ingest/formats.py chooses among them."""
