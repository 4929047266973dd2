pytest_plugins = [
    "tests.fixtures.needs",  # First, as the others import it.
    "tests.fixtures.browser",
    "tests.fixtures.database",
    "tests.fixtures.seeded",
    "tests.fixtures.selection",
    "tests.fixtures.servers",
    "tests.fixtures.sites",
]
