"""The linker's SQLite store: what is published into it, and what is read back beside the site's records."""
