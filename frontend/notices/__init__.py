"""The pages for an event's chat, and for a player's mail and calendar."""
