"""The one table of header and rewrite rules, and each host's config made from it."""
