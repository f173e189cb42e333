"""How references and book names are written, as data for the resolver."""
