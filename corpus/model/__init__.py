"""The immutable corpus, the settings that it was read with, and its load report."""
