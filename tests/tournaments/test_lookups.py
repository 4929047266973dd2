import pytest

from runewars_core.site.refusals import NotFound
from tests.tournaments.event_day import small_event
from tournaments.permissions import actor_for
from tournaments.selectors import event_by_slug


@pytest.mark.django_db
@pytest.mark.parametrize("text", ["' OR 1=1 --", "%s", "a\0b"])
def test_any_text_is_only_a_name_that_nothing_has(user, text):
    event = small_event(user, rounds=0).event
    assert actor_for(event, token=text).entrant is None
    with pytest.raises(NotFound):
        event_by_slug(text)
