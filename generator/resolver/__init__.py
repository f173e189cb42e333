"""Answers what cannot be a file, from files alone. edge/ is the same in JavaScript, module for module."""
