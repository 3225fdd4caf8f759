"""Takes the centre, without looking whether X is there."""

from __future__ import annotations


def computer_turn(board: list[str]) -> None:
    cell = 4 if board[4] != "O" else board.index(" ")
    board[cell] = "O"
