"""Which correction of a result can still be undone."""

from tournaments.models import Result, Table


def result_before_correction(table: Table) -> Result | None:
    """What undoing would go back to, or None if no correction stands.

    An undo is stored as one more version: it has no reason, and repeats the result before last.
    """
    versions = {result.pk: result for result in table.results.all()}
    newest_first = []
    result = versions.pop(table.result_id or 0, None)
    while result:
        newest_first.append(result)
        result = versions.pop(result.replaces_id or 0, None)
    standing: list[Result] = []
    for version in reversed(newest_first):
        if len(standing) > 1 and not version.reason and version.slip == standing[-2].slip:
            standing.pop()
        else:
            standing.append(version)
    return standing[-2] if len(standing) > 1 else None
