"""The game engine and the Django project."""
