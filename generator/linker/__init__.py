"""The linker's write side, which `harness serve --store` turns on. A build imports none of it."""
