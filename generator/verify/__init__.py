"""Checks of a built site. They read what is served, trust none of it, and share no code with what wrote it."""
