"""What the screen shows, and the background work that changes it."""
