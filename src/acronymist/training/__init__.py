"""Making models from recipes. The only package that imports torch.

Private: the public interface is what `acronymist` itself exports.
"""
