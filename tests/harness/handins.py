"""Hand-ins for the tests of the harness, loaded from text."""

from __future__ import annotations

import tempfile
from pathlib import Path
from typing import Any

from harness.boards import Game
from harness.chance import dice
from harness.functions import Functions
from harness.shapes import choose, shapes_for
from harness.source import Source
from harness.survey import Survey

TICTACTOE = Game("tictactoe", 9, 3, shared_marks=False, moves_are_columns=False)
CONNECT_FOUR = Game("connect4", 42, 7, shared_marks=False, moves_are_columns=True)
FIRST_FREE = "def computer_move(board):\n return board.index(' ')\n"

dice.install()


def parsed(text: str | bytes) -> Source:
    """A file that holds `text`."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "ada.py")
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return Source(path, path.name)


def loaded(text: str, game: Game = TICTACTOE) -> Functions:
    """The functions of a file that holds `text`."""
    dice.is_hidden = False
    source, shape = choose([parsed(text)], shapes_for(game, None))
    assert shape
    return Functions(source, shape, game, "ada.py")


def doubts(text: str) -> dict[str, object]:
    """What the harness says of the way in which `text` calls its function."""
    handin = loaded(text)
    return handin.doubts([handin.loader.source])


def surveyed(text: str, board: str) -> dict[str, Any]:
    """The reply for every outcome of `text` on `board`."""
    handin = loaded(text)
    handin.doubts([handin.loader.source])
    return Survey(handin, lambda: None).moves(board, 0, every_outcome=True)
