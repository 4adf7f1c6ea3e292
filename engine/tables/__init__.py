"""What every analysis has in common: its declaration, notes, evidence, method and data frame."""
