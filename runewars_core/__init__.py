"""The game engine and the Django project."""

__version__ = "0.2.0"
