"""The functions that courses ask for, and which of them a student's files have."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from .boards import Game
from .fault import Fault
from .source import Source, is_unwritten


class Shape(NamedTuple):
    """A function that chooses a move, and the board that it is given."""

    name: str
    parameters: int
    layout: Literal["list", "ten", "rows", "numbered", "integer", "global"]
    gives: Literal["change", "value", "either"]  # it changes the board, or returns the move
    helpers: tuple[str, ...] = ()
    game: str | None = None  # the only game that it fits
    mark: str = "O"  # "" for whichever side is to move, X having started


# Where a file fits several, the first wins: `minimax` often only serves another function.
SHAPES = (
    Shape("computer_turn", 1, "list", "change", ("check_player_win",)),
    Shape("getComputerMove", 2, "integer", "value", ("isGameOver", "makeMove"), "treblecross"),
    Shape("getComputerMove", 2, "ten", "value", ("isWinner",), "tictactoe"),
    Shape("draw_move", 1, "numbered", "change", ("victory_for",), "tictactoe", "X"),
    Shape("computer_move", 1, "list", "either"),
    Shape("computer_turn", 0, "global", "either"),
    Shape("computer_move", 0, "global", "either"),
    Shape("minimax", 1, "rows", "value", ("winner", "terminal"), "tictactoe", ""),
)

HELPER_PARAMETERS = {"winner": 1, "terminal": 1, "makeMove": 3}  # the others have two


def shapes_for(game: Game, function: str | None) -> list[Shape]:
    """The shapes to look for, in order."""
    if function:
        own = [s.helpers for s in SHAPES if s.layout == "list" and s.helpers]
        return [
            Shape(function, 1, "list", "either", own[0]),
            Shape(function, 0, "global", "either"),
        ]
    fitting = [shape for shape in SHAPES if shape.game in (None, game.id)]
    return [s for s in fitting if game.size == 9 or s.layout in ("list", "integer", "global")]


def choose(sources: Sequence[Source], shapes: Sequence[Shape]) -> tuple[Source, Shape | None]:
    """The file that has the move, and its shape. One that is written comes before starter code."""
    found = [
        (is_unwritten(function), source, shape)
        for shape in shapes
        for source in sources
        if (function := source.function(shape.name, shape.parameters))
    ]
    return min(found, key=lambda it: it[0])[1:] if found else (sources[0], None)


def no_function(source: Source, shapes: list[Shape]) -> Fault:
    """The fault of a file in which no function fits."""
    second = {"integer": "n", "ten": "letter"}
    wanted = [
        f"{s.name}({', '.join(['board', second.get(s.layout, '')][: s.parameters])})"
        for s in shapes
    ]
    found = ", ".join(source.signatures()[:12]) or "none at all"
    hint = (
        f"One of these is needed, outside any class or function: {', '.join(wanted)}. "
        "--function NAME chooses another that takes the board. Or make the file a command, which "
        "reads a board and prints a move."
    )
    what = f"has no function that can be called for the computer's move; it defines {found}"
    return Fault("failed", what, hint, doubt="shape")
