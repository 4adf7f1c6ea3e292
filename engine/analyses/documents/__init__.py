"""The questions about documents: which hold a query, and which are alike."""
