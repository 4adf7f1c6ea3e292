"""What keys, clicks and menu entries do."""
