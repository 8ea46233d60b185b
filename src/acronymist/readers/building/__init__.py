"""What every reader builds a document with: its prose, source map and structure."""
