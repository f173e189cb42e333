"""The HTML pages, with their templates, words and assets."""
