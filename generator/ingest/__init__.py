"""Users' files in, an Edition out. One reader a format."""
