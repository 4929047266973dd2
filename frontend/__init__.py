"""All that a person touches: pages, styles, browser modules, translations and the command."""
