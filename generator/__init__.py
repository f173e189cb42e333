"""harness: a Bible text in, a precomputed and verifiable API out."""

__version__ = "0.3.0"
