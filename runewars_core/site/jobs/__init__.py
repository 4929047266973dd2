"""Celery: the app, periodic sweeps, and the workers inside `serve`."""
