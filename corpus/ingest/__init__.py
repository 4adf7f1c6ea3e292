"""From files to the arrays of a corpus."""
