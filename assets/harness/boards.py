"""Boards as courses hold them."""

from __future__ import annotations

import copy
import operator
from collections.abc import Sequence
from typing import Any, NamedTuple

from .fault import shown


class Game(NamedTuple):
    """What is played."""

    id: str
    size: int
    columns: int
    shared_marks: bool
    moves_are_columns: bool


class Layout:
    """A list, rows or a dictionary, and where each cell is in it."""

    def __init__(self, empty: Any, places: Sequence[tuple[Any, ...]]) -> None:
        self.empty, self.places = empty, places

    @classmethod
    def named(cls, name: str, size: int) -> Layout | None:
        """The layout of a shape, if it has one for so many cells."""
        empty = {
            "list": [" "] * size,
            "ten": [" "] * 10,
            "rows": [[None] * 3 for _ in range(3)],
            "numbered": [[1, 2, 3], [4, 5, 6], [7, 8, 9]],
        }
        return cls.of(empty.get(name), size)

    @classmethod
    def of(cls, board: object, size: int) -> Layout | None:
        """The layout of a board before the game, if it has so many cells."""
        places: list[tuple[Any, ...]] = []
        if isinstance(board, dict):
            places = [(key,) for key in board]
        elif isinstance(board, list) and all(isinstance(row, list) for row in board):
            places = [(r, c) for r, row in enumerate(board) for c in range(len(row))]
        elif isinstance(board, list):
            places = [(index,) for index in range(len(board))][len(board) == size + 1 :]
        if len(places) != size:
            return None
        layout = cls(board, places)
        # Some games make their first move as they set the board up.
        cells = layout.read(board)
        blanks = [cell for cell in cells if cell not in ("X", "O")]
        if not blanks:
            return None
        is_numbered = blanks[0] != blanks[-1] and isinstance(blanks[0], (int, str))
        unmarked = [type(blanks[0])(n + 1) if is_numbered else blanks[0] for n in range(size)]
        layout.empty = layout.write([b if c in ("X", "O") else c for c, b in zip(cells, unmarked)])
        return layout

    @staticmethod
    def has_form(board: Any, other: Any) -> bool:
        """Whether `board` is a container of the same kind and length as `other`."""
        return type(board) is type(other) and len(board) == len(other)

    def write(self, cells: Sequence[object], blank: object = ...) -> Any:
        """A new board that holds `cells`, but is left empty where they are `blank`."""
        is_rows = len(self.places[0]) == 2
        board = [row[:] for row in self.empty] if is_rows else copy.copy(self.empty)
        for place, cell in zip(self.places, cells):
            if cell != blank:
                (board[place[0]] if is_rows else board)[place[-1]] = cell
        return board

    def copy(self, board: Any) -> Any:
        """A board like `board` that shares nothing with it."""
        return [row[:] for row in board] if len(self.places[0]) == 2 else board.copy()

    def read(self, board: Any) -> list[Any]:
        """The cells of `board`, in order."""
        if len(self.places[0]) == 2:
            return [board[row][column] for row, column in self.places]
        return [board[index] for (index,) in self.places]

    def name(self, cell: int) -> str:
        """A cell as the student's code would name it."""
        return "board" + "".join(f"[{shown(index)}]" for index in self.places[cell])

    def keys(self) -> list[Any] | None:
        """The number or key of each cell, if the board has its own: from 1, or in a dictionary."""
        has_own = isinstance(self.empty, dict) or self.places[0] == (1,)
        return [place[0] for place in self.places] if has_own else None


def as_integer(board: str) -> int:
    """A strip as the integer whose last digit is cell 0."""
    return int(board[::-1].replace(".", "0").replace("x", "1"))


def whole(value: Any) -> int | None:
    """`value` if it is a whole number, and no truth value."""
    is_whole = hasattr(value, "__index__") and not isinstance(value, bool)
    return operator.index(value) if is_whole else None
