"""Finding definitions and mentions: patterns propose, and the linker decides.

Private: the public interface is what `acronymist` itself exports.
"""
