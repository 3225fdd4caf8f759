"""Searches every game to its end. A student with a folder may have any files in it."""

from __future__ import annotations

from functools import lru_cache

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


@lru_cache(maxsize=1 << 16)
def value(cells: str, mark: str) -> int:
    """For `mark`, which is to move: above 0 for a win, and the sooner the higher."""
    if any(cells[a] == cells[b] == cells[c] != " " for a, b, c in LINES):
        return -1 - cells.count(" ")
    return max((value_of(cells, mark, cell) for cell in range(9) if cells[cell] == " "), default=0)


def value_of(cells: str, mark: str, cell: int) -> int:
    return -value(cells[:cell] + mark + cells[cell + 1 :], "X" if mark == "O" else "O")


def computer_move(board: list[str]) -> int:
    free = [cell for cell in range(9) if board[cell] == " "]
    return max(free, key=lambda cell: value_of("".join(board), "O", cell))
