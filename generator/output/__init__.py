"""(path, bytes) into dist/: in parallel, touching only what changed, and safe to kill at any moment."""
