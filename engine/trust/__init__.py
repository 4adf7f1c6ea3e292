"""The questions of whether a result would hold: stable neighbours, and a word's senses."""
