"""Jobs that are functions of analyses.

Private: the public interface is what `acronymist` itself exports.
"""
