pytest_plugins = [
    "tests.fixtures.browser",
    "tests.fixtures.database",
    "tests.fixtures.needs",
    "tests.fixtures.servers",
    "tests.fixtures.sites",
]
