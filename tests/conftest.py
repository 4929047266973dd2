pytest_plugins = [
    "pytester",
    # These two come first, as the others import them.
    "tests.fixtures.prerequisites",
    "tests.fixtures.selection",
    "tests.fixtures.browser",
    "tests.fixtures.chat",
    "tests.fixtures.database",
    "tests.fixtures.rule_coverage",
    "tests.fixtures.hypothesis_seeding",
    "tests.fixtures.servers",
    "tests.fixtures.sites",
]
