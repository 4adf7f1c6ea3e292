"""The formulas at the size of a corpus: in blocks, on threads, and row by row."""
