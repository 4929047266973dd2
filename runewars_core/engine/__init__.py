"""The game as a plain library, with no Django.

`game` plays, `view` says who sees what, `gamefile` reads and writes, and `verify` checks. Nothing
is imported here, so that a command which needs only the cards starts quickly.
"""
