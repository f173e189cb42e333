"""harness check: does a host speak the protocol? Each rule is a function whose docstring states it."""
