r"""Rewards for a language model's whole response to a puzzle of any family.

Only the final answer is marked: see "Responses" in the manual's page on puzzle sets. Reasoning, and
a choice of answers, earn nothing. "No solution" is right for a puzzle that has none. No text
raises, stalls or is run as code; only a puzzle that cannot be read raises `ValueError`.

A puzzle is a row of a set, or its id. Another set's row has `numbers` (or `nums`) and `target`, or
`puzzle` for an alphametic. Four numbers with no target column are a hand of 24. Without `rules`,
`use`, `steps` or `ops`, each number is used once and any step may be a fraction. A digit puzzle is
marked under its row's `allow`, `in_order`, `no_brackets` and `bound`, or else under its id's.
A row of reasoning-gym or Enigmata is marked under the rules that its own prompt states.

A right answer scores 1.0 and a wrong one 0.0. Partial credit is off unless it is asked for. It goes
only to a real attempt at the puzzle, which gets the greater of these, and never more than 0.5:

- `format_score`, if it is marked as the answer by tags, a box or a label.
- `closeness_score` ÷ (1 + its distance from the target), if it keeps all the rules. A distance
  below 1 counts as 1.

Every adapter takes these two options, and `require_tags`, `require_boxed` and
`require_closed_reasoning`.
"""

from riddlekit._scoring import Mark, mark, opens_reasoning, score
from riddlekit._trl import make_trl_reward, trl_reward
from riddlekit._verl import compute_score

__all__ = [
    "Mark",
    "compute_score",
    "make_trl_reward",
    "mark",
    "opens_reasoning",
    "score",
    "trl_reward",
]
