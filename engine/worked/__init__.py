"""Formulas with the numbers in, so that a result can be checked by hand."""
