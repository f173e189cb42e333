"""Speed and memory, each measured beside a peer in one run. docs/reference/benchmarks.md has the method."""
