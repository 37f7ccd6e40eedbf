"""The name by which verifiers finds `riddlekit.verifiers`: it loads only top-level packages."""

from riddlekit.verifiers import PuzzleHarness, PuzzleTaskset

__all__ = ["PuzzleHarness", "PuzzleTaskset"]
