"""The game engine and the Django project."""

__version__ = "0.1.0"
