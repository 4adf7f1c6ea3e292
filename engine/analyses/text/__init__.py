"""The questions about the text itself: its lines, forms, words and phrases."""
