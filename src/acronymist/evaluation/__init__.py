"""Scoring pairs, tags, senses and generated short forms against labelled data."""
