"""Editions in, (path, bytes) out: API documents, tables and exports. Nothing here writes a file."""
