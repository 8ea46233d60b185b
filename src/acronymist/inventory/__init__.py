"""The pairs that a corpus defines, with their counts.

Private: the public interface is what `acronymist` itself exports.
"""
