"""Editions in, (path, bytes) out: API documents, pages and exports. Nothing here writes a file."""
