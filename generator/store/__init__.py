"""corpus/ on disk: the registry, text files and pins. docs/corpus.md describes the format."""
