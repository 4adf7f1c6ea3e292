"""Matrices and indexes written to disk."""
