"""Named passages and subjects: the tables in which a search finds a passage by what people call it."""
