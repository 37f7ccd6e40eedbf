"""Times `riddlekit.steps.label` on four-card games, in one process and on one thread.

The steps are random, and are written as Tree of Thoughts writes them. One in eight is false. Each
call reads its puzzle afresh, and makes all its result objects.
"""

import operator
import random
import statistics
import time
from fractions import Fraction
from typing import Any

from riddlekit.steps import label

ROUNDS = 5
GAMES = 20_000
SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


def random_steps(cards: list[int], dice: random.Random) -> list[str]:
    hand, steps = [Fraction(card) for card in cards], []
    while len(hand) > 1:
        dice.shuffle(hand)
        left, right = hand.pop(), hand.pop()
        sign = dice.choice("+-*/" if right else "+-*")
        result = SIGNS[sign](left, right)
        hand.append(result)
        stated = result + (dice.randrange(8) == 0)
        note = " ".join(map(str, sorted(hand)))
        steps.append(f"{operand(left)} {sign} {operand(right)} = {stated} (left: {note})")
    return steps


def operand(number: Fraction) -> str:
    return str(number) if number.denominator == 1 and number >= 0 else f"({number})"


def report(job: str, calls: list[tuple[Any, Any]]) -> None:
    def seconds_a_step() -> float:
        started = time.process_time()
        steps = sum(len(label(puzzle, steps).steps) for puzzle, steps in calls)
        return (time.process_time() - started) / steps

    seconds = statistics.median(seconds_a_step() for _ in range(ROUNDS))
    print(f"{job:<36} {seconds * 1e6:6.1f} µs {1 / seconds:10,.0f} steps a second")


def main() -> None:
    dice = random.Random(0)
    hands = [[dice.randint(1, 13) for _ in range(4)] for _ in range(GAMES)]
    ids = [f"numbers:24:{','.join(map(str, sorted(hand)))}=24" for hand in hands]
    rows = [{"numbers": hand, "target": 24} for hand in hands]
    games = [random_steps(hand, dice) for hand in hands]
    report("An id, and a list of three steps", list(zip(ids, games, strict=True)))
    report("A row, and a list of three steps", list(zip(rows, games, strict=True)))
    texts = ["\n".join(steps) for steps in games]
    report("A row, and a text of three steps", list(zip(rows, texts, strict=True)))
    firsts = [steps[:1] for steps in games]
    report("A row, and one step", list(zip(rows, firsts, strict=True)))


if __name__ == "__main__":
    main()
