"""The rules. They run when a command is decided or checked, never when a game is watched."""
