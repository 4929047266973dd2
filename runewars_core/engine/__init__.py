"""The game as a plain library, with no Django.

`game` plays, `view` says who sees what, `gamefile` reads and writes, and `verify` checks.
The layers, from top to bottom, are listed in docs/maintainers/architecture.md.
"""
