"""How the rules ask what cards say: stats, timing windows, and the clauses that fill them."""
