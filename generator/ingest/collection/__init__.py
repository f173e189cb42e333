"""`harness ingest --each`: a folder of Bibles, of which each becomes a source."""
