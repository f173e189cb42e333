"""corpus/ on disk: the registry, text files and pins. docs/reference/formats.md describes the format."""
