"""The event store, the play and review API, and the check and render tasks."""
