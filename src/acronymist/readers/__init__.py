"""Files in, documents out.

Private: the public interface is what `acronymist` itself exports.
"""
