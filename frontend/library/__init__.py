"""The library of games, and each game's check, files and settings."""
