"""The one table of rewrite rules, and each host's config, made from that and the site's header rules."""
