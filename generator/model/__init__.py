"""The pure model: canon, editions, pins and the Merkle tree. No I/O."""
