import msgspec

from replays import store
from replays.checking import CheckReport, check_key
from replays.languages import in_this_language
from replays.models import Job, StoredGame
from runewars_core.engine.cards import Catalogue
from runewars_core.engine.checking.setup_check import check_setup
from runewars_core.engine.rule_changes import RULES_VERSION


def check_job(game: StoredGame) -> Job | None:
    """The check of the game as it now stands. A game that is being played has none."""
    return game.jobs.filter(content_key=check_key(game)).first()


def has_other_cards(game: StoredGame, cards: Catalogue) -> bool:
    """Whether it is played with values other than these. It need not be over, or checked."""
    battle = store.load(game)
    return bool(check_setup(battle.board.setup, battle.entries[0].rules, cards).card_differences)


def report_of(game: StoredGame) -> CheckReport | None:
    """None until this release has checked it: an earlier one may have passed what it should not."""
    job = check_job(game)
    if job is None or not job.report or job.report["en"]["rules"] != RULES_VERSION:
        return None
    return msgspec.convert(in_this_language(job.report), CheckReport)
