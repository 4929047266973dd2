"""Card abilities as data: a small vocabulary that the engine both runs and puts into words.

The rules import this package's lower modules, and its effects import the rules, so nothing is
imported here. `describe` and `checks` are the modules for callers outside the engine.
"""
