"""What search knows about words. The build writes it into the index, so that resolvers need not know it."""
