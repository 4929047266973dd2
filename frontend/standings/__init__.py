"""Public pages: events, seasons, players and the field."""
