"""What only one card does: its effects, states and stats, in the file of its faction.

Most stats are declared here and nothing more. A rule that asks `stat(board, unit, "unseen")` in
one line is plainer than a hook, so only longer logic fills one of the rules' hooks.
"""
