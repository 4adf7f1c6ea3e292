"""Errors, limits, options and ways to run work. Nothing here knows about text."""
