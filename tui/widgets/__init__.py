"""Things that draw themselves. None of them does mathematics."""
