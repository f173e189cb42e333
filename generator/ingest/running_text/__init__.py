"""Turns marked-up running text, as USFM and XML have it, into verses and their layers."""
