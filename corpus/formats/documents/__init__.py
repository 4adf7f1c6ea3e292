"""Readers of documents. Each imports its library only when a file needs it."""
