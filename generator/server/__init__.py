"""harnessd: serves a built site, with the resolver. It reads dist/ only, unless it is given a store."""
