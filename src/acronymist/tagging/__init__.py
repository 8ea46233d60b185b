"""Token taggers, their labels, and the ways to combine them.

Private: the public interface is what `acronymist` itself exports.
"""
