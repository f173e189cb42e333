"""The resolver of edge/, run on a built site from Python."""
