"""The questions that users ask, one module for each command."""
