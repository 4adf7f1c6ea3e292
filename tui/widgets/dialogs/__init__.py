"""What opens over a view to ask for something."""
