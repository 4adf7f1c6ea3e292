"""The questions that compare groups of documents."""
