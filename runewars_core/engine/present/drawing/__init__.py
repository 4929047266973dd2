"""One drawing: a board becomes a scene, from which the browser and every picture are drawn."""
