"""A simplified model of one round, far quicker than the rules.

Units are rectangles with a number of wounds left, and cards count only by their rough worth. It
decides nothing in a game: it only ranks choices. See docs/maintainers/search.md.
"""
