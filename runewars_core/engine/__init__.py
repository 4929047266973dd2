"""The game as a plain library: cards, geometry, rules, log, armies, odds, bots, drawing."""
