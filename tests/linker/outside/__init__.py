"""The write side as a stranger sees it: written from the API page and the byte formats, with no code of ours."""
