"""`python -m tests.benchmarks.fit_evaluation` fits the chance to win, and writes its weights.

It is a logistic regression whose weights are drawn toward `PRIOR`, because the search also steers
by them, and must not chase a feature that only goes with winning.
"""

import json
import pickle
from pathlib import Path

import click
import numpy as np

from runewars_core.engine.analysis import evaluation
from tests.benchmarks import matches

SEEDS = (*range(20_000, 20_120), *range(10_000, 20_000))  # none of which a benchmark plays
PRIOR = {
    "score": 1.0, "wear": 0.7, "peril": 0.3, "banes": 0.8, "heroes": 0.2, "mobility": 0.1,
    "melee": 0.8, "charges": 0.7, "volleys": 0.7, "tokens": 0.7, "flanks": 0.8,
}  # fmt: skip
PRIOR_DOUBT = 0.2  # the standard deviation of each weight before any game is seen


POSITIONS_AN_OBSERVATION = 3  # those of one game share its result, so they are not independent


def games(bot, seeds, cache=None):
    """Each game's winner, and its boards at the starts of rounds. Armies are random."""
    for seed in seeds:
        kept = cache / f"{bot}-{seed}.pickle" if cache else None
        if kept and kept.exists():
            yield pickle.loads(kept.read_bytes())
            continue
        played = matches.play(seed, (bot, bot), mirrored=False)
        game = played.game.board.result.winner, played.round_starts
        if kept:
            kept.write_bytes(pickle.dumps(game))
        yield game


def outcome(winner):
    return 0.5 if winner is None else float(winner == 0)


def logistic(inputs, outcomes, *, offsets=0.0, pull=1e-6):
    """A logistic regression's weights, by Newton's method. `pull` draws them toward zero."""
    weights = np.zeros(inputs.shape[1])
    for _ in range(15):
        chances = 1 / (1 + np.exp(-offsets - inputs @ weights))
        curve = inputs.T @ (inputs * (chances * (1 - chances))[:, None])
        slope = inputs.T @ (outcomes - chances) - pull * weights
        weights += np.linalg.solve(curve + pull * np.eye(len(weights)), slope)
    return weights


def measured(played):
    """For each position: its features, its scale and the game's outcome."""
    rows = []
    for winner, boards in played:
        for position in map(evaluation.position_of, boards):
            rows.append(
                (
                    np.subtract(*evaluation.features(position)),
                    evaluation.scale(position),
                    outcome(winner),
                )
            )
    return [np.array(column) for column in zip(*rows, strict=True)]


def fit(features, scales, outcomes):
    """The spread and the weights in turn. The score's weight stays 1: a point is a point."""
    weights = prior = np.array([PRIOR[name] for name in evaluation.FEATURES])
    grid = [(base, a_round) for base in np.arange(4.0, 31) for a_round in np.arange(1.0, 25)]

    def spreads(spread):
        """`Scale.spread`, for positions with a whole round or more to go."""
        return scales[:, 1] * (spread[0] + spread[1] * np.sqrt(scales[:, 0]))

    def log_loss(spread):
        logits = features @ weights / spreads(spread)
        return np.mean(np.logaddexp(0, logits) - outcomes * logits)

    for _ in range(4):
        inputs = features / spreads(min(grid, key=log_loss))[:, None]
        pull = POSITIONS_AN_OBSERVATION / PRIOR_DOUBT**2
        change = logistic(inputs[:, 1:], outcomes, offsets=inputs @ prior, pull=pull)
        weights = prior + np.r_[0, change]
    named = dict(zip(evaluation.FEATURES, weights.round(3).tolist(), strict=True))
    return {"weights": named, "spread": [float(each) for each in min(grid, key=log_loss)]}


@click.command()
@click.option("--tactical", default=380, show_default=True, help="Games between tactical bots.")
@click.option("--strong", default=0, show_default=True, help="Games between strong bots.")
@click.option("--cache", type=click.Path(path_type=Path), help="A folder that keeps the games.")
def main(tactical, strong, cache):
    if cache:
        cache.mkdir(parents=True, exist_ok=True)
    played = [
        *games("tactical", SEEDS[:tactical], cache),
        *games("strong", SEEDS[:strong], cache),
    ]
    text = json.dumps(fit(*measured(played)), indent=2)
    Path(str(evaluation.MODEL_FILE)).write_text(text + "\n", encoding="utf-8")
    click.echo(text)


if __name__ == "__main__":
    main()
