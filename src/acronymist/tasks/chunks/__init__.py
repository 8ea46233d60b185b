"""Cutting a text into pieces for retrieval, each of which explains its own short forms."""
