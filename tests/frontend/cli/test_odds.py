import json

import pytest
from click.testing import CliRunner

from frontend.cli import cli


def odds(line):
    return CliRunner().invoke(cli, ["odds", *line.split()])


def test_json_gives_every_number_of_wounds_up_to_the_most():
    """Half of a blue die's faces hit, so one reroll makes it three in four."""
    result = json.loads(odds("--dice blue=1 --threat 2 --defense 1 --rerolls 1 --json").stdout)
    assert result["wounds"] == {"0": 0.25, "1": 0.0, "2": 0.75}
    assert result["mean_wounds"] == 1.5


def test_people_get_a_table_and_the_mean():
    output = odds("--dice Blue=1,blue=1 --threat 1 --defense 1").stdout
    assert "75.00%" in output
    assert "Mean: 1.00 wounds" in output


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--dice red --threat 1 --defense 1", "red=2,blue=1"),
        ("--dice green=1 --threat 1 --defense 1", "green"),
        ("--dice red=500 --threat 1 --defense 1", "0 to 12"),
        ("--dice red=1 --threat 1 --defense 0", "defense"),
    ],
)
def test_bad_input_is_one_plain_message(line, cause):
    result = odds(line)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
    assert len(result.stderr.splitlines()) == 1
