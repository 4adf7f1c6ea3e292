"""Pure functions from a request to a pane, which several tabs use."""
