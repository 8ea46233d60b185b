"""Reranking the network's short forms by how phrases like this one are already abbreviated."""
