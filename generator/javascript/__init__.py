"""Our JavaScript, bundled for a site to serve and run in an engine within Python."""
