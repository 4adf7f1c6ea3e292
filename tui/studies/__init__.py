"""Panes for the questions about groups, and about how far a result can be trusted."""
