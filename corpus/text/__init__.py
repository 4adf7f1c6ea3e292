"""From a string to its tokens."""
