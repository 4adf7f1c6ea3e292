"""The Textual application: the terminal, the keys and the frame round the panes."""
