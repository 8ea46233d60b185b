"""Wider queries, and synonym files."""
