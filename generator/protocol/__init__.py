"""What the build, the resolver and the hosts agree on: addresses, documents, references and table schemas."""
