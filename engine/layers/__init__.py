"""Lemmas and phrases: pure functions from a corpus to a layer over it."""
