"""How well and how quickly the strong bot plays. Its 200 games take about 20 minutes."""

from statistics import fmean

from tests.benchmarks import matches
from tests.benchmarks.measure import Row, duration, percentile

SEEDS = range(9_000, 9_050)  # never tune the bot on these
OPPONENTS = {"tactical": "the tactical bot", "rusher": "a script that rushes the nearest enemy"}


def tally(seat, played):
    """What the rows need of a game, with the strong bot's figure before its opponent's."""
    result = played.game.board.result
    pairs = {
        "won": [result.winner == 0, result.winner == 1],
        "score": result.scores,
        "moves": played.moves,
        "jostles": played.jostles,
        "thinking": played.thinking,
    }
    return {name: (pair[seat], pair[1 - seat]) for name, pair in pairs.items()}


def total(games, name, side=0):
    return sum(game[name][side] for game in games)


def summary(by_opponent):
    for opponent, games in by_opponent.items():
        won, margin = total(games, "won"), total(games, "score") - total(games, "score", 1)
        yield Row(
            work=f"the strong bot against {OPPONENTS.get(opponent, opponent)}",
            target="wins 80%",
            ours=f"won {won} of {len(games)}; mean margin {margin / len(games):.0f} points",
            peer=f"won {total(games, 'won', 1)}",
            met=won >= 0.8 * len(games),
        )
    every, peer = (
        [game for games in by_opponent.values() for game in games],
        by_opponent["tactical"],
    )
    share = total(every, "jostles") / total(every, "moves")
    yield Row(
        work="its moves that run into an ally",
        target="at most 5%",
        ours=f"{share:.1%} of {total(every, 'moves'):,}",
        peer=f"tactical: {total(peer, 'jostles', 1) / total(peer, 'moves', 1):.1%}",
        met=share <= 0.05,
    )
    ours = [seconds for game in every for seconds in game["thinking"][0]]
    theirs = [seconds for game in peer for seconds in game["thinking"][1]]
    yield Row(
        work="its orders for 200 points",
        target="p95 under 2 s",
        ours=f"{duration(percentile(ours, 95))}; mean {duration(fmean(ours))}",
        peer=f"tactical: {duration(percentile(theirs, 95))}",
        met=percentile(ours, 95) < 2,
    )


def rows():
    yield from summary(
        {
            name: [tally(*game) for game in matches.series("strong", name, SEEDS)]
            for name in OPPONENTS
        }
    )
