"""The implementation of the public `harness` package."""
