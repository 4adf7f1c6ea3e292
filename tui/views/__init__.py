"""Pure functions from a request to a pane. A plain list derives from its analysis, and custom/ has the others."""
