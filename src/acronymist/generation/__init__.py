"""Predicting the short forms of a phrase.

Private: the public interface is what `acronymist` itself exports.
"""
