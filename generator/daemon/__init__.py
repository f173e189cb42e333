"""harnessd: serves a built site, with the resolver. It reads dist/ only."""
