"""Scoring models against gold data.

Private: the public interface is what `acronymist` itself exports.
"""
