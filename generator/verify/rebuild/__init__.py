"""Works out what this version would write from a site's checked exports, and compares every file with that.

This is the only part of the audit that may import the code that builds a site.
"""
