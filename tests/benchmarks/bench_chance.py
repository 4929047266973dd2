"""How well the chance to win foretells games that it was not fitted on, at each round's start."""

import numpy as np

from runewars_core.engine.analysis.evaluation import chance
from runewars_core.engine.rules.score import totals
from runewars_core.engine.setup import ROUNDS
from tests.benchmarks.fit_evaluation import games, logistic, outcome
from tests.benchmarks.measure import Row

SEEDS = range(40_000, 40_300)  # never fit on these


def score_and_round(board):
    first, second = totals(board)
    return [(first - second) / 50, (first - second) / 50 * board.round / ROUNDS]


def summary(played):
    boards = [board for _winner, starts in played for board in starts]
    outcomes = np.array([outcome(winner) for winner, starts in played for _board in starts])
    chances = np.array([chance(board) for board in boards])
    # The peer is fitted on these very games, which favours it.
    inputs = np.array([score_and_round(board) for board in boards])
    peers = 1 / (1 + np.exp(-inputs @ logistic(inputs, outcomes)))
    ours, peer = (np.mean((each - outcomes) ** 2) for each in (chances, peers))
    yield Row(
        work=f"the Brier score of the chance to win, in {len(played)} games",
        target="12% below the peer's",
        ours=f"{ours:.4f}, {1 - ours / peer:.1%} below",
        peer=f"score and round alone: {peer:.4f}",
        met=bool(ours <= 0.88 * peer),
    )
    tenths = np.minimum(9, (chances * 10).astype(int))
    for tenth in np.unique(tenths):
        among = tenths == tenth
        yield Row(
            work=f"chances of {10 * tenth}% to {10 * tenth + 10}%: {among.sum()} positions",
            target=f"{chances[among].mean():.0%} won",
            ours=f"{outcomes[among].mean():.0%} won",
        )


def rows():
    yield from summary(list(games("tactical", SEEDS)))
