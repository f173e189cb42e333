"""The model: canon, editions, pins and the Merkle tree. It reads no file but its own tables."""
