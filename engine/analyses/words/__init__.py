"""The questions about a word: its neighbours, collocates and senses."""
