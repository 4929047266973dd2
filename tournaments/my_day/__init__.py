"""What each player's own page shows, as plain values that can be compared."""
