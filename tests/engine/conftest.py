import pytest

from tests.engine.table import Table


@pytest.fixture
def table():
    return Table()
