"""Finds the quotations in a text or Markdown file, and checks them. It is behind `harness quote --file`."""
