"""Sparse linear algebra and ranking, with no notion of words."""
