"""Times the Python package against reasoning-gym's Countdown, in one process and on one thread.

Both make hands of 4 to 6 numbers from 1 to 100, all of them used, for targets from 100 to 999.
Both then score the same answers to reasoning-gym's puzzles: half of them right, half wrong.
"""

import statistics
import time
from collections.abc import Callable
from typing import Any

import reasoning_gym

import riddlekit
from riddlekit.rewards import compute_score

ROUNDS = 5
THEIR_PUZZLES = 100
OUR_PUZZLES = 5000
OUR_SCORINGS = 100


def seconds_each(work: Callable[[int], list[Any]], seed: int) -> float:
    started = time.process_time()
    done = work(seed)
    return (time.process_time() - started) / len(done)


def compare(job: str, ours: Callable[[int], list[Any]], theirs: Callable[[int], list[Any]]) -> None:
    rounds = [(seconds_each(ours, seed), seconds_each(theirs, seed)) for seed in range(ROUNDS)]
    our_time, their_time = (statistics.median(side) for side in zip(*rounds, strict=True))
    times = f"{our_time * 1e6:8.1f} µs {their_time * 1e6:9.0f} µs"
    print(f"{job:<28} {times} {their_time / our_time:6.0f}×")


def their_puzzles(seed: int) -> list[Any]:
    return list(reasoning_gym.create_dataset("countdown", size=THEIR_PUZZLES, seed=1000 * seed))


def our_puzzles(**rules: Any) -> Callable[[int], list[Any]]:
    deal: dict[str, Any] = {"size": (4, 6), "pool": (1, 100), "targets": (100, 999), "threads": 1}
    return lambda seed: list(riddlekit.numbers.generate(OUR_PUZZLES, seed=seed, **deal, **rules))


def main() -> None:
    print(f"{'For each puzzle':<28} {'riddlekit':>11} {'peer':>12}")
    compare("generate, Countdown steps", our_puzzles(rules="countdown", use="all"), their_puzzles)
    compare("generate, any numbers", our_puzzles(rules="countdown"), their_puzzles)
    compare("generate, fractions allowed", our_puzzles(), their_puzzles)

    scorer = reasoning_gym.create_dataset("countdown", size=1)
    entries = their_puzzles(0)
    cases = [(entry, entry["answer"]) for entry in entries]
    cases += [(entry, "+".join(map(str, entry["metadata"]["numbers"]))) for entry in entries]
    responses = [(entry["metadata"], f"<answer>{answer}</answer>") for entry, answer in cases]

    def our_scores(_: int) -> list[float]:
        return [compute_score("countdown", text, truth) for truth, text in responses * OUR_SCORINGS]

    def their_scores(_: int) -> list[float]:
        return [scorer.score_answer(answer, entry) for entry, answer in cases]

    for (_, answer), ours, theirs in zip(cases, our_scores(0), their_scores(0), strict=False):
        assert (ours == 1) == (theirs == 1), answer
    compare("score", our_scores, their_scores)


if __name__ == "__main__":
    main()
