"""The textbook's formulas as pure functions. None of them sees a Workbench."""
