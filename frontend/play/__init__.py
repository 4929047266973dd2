"""Playing online, and recording a game at a real table."""
