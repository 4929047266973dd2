"""What everyone may see: one event, seasons, profiles and ratings, and the field."""
