"""Signed records, in Holochain 0.6 format. Only hashes.py is free of the crypto and MessagePack libraries."""
