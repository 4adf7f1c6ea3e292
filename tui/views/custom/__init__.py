"""The views that are more than a plain list. Importing one makes it the view of its analysis."""

from wordkin.tui.views.custom import concordance, frequency, neighbours, search, senses, terms, two_sides

__all__ = ["concordance", "frequency", "neighbours", "search", "senses", "terms", "two_sides"]
