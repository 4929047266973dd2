import msgspec

from replays.checking import CheckReport, check_key
from replays.languages import in_this_language
from replays.models import Game, Job

__all__ = ["CheckReport", "check_job", "report_of"]


def check_job(game: Game) -> Job | None:
    """The check of the game as it now stands. A game that is being played has none."""
    return game.jobs.filter(content_key=check_key(game)).first()


def report_of(game: Game) -> CheckReport | None:
    job = check_job(game)
    if job is None or not job.report:
        return None
    return msgspec.convert(in_this_language(job.report), CheckReport)
