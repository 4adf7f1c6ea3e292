"""The cached stages that lead from a corpus and settings to matrices."""
