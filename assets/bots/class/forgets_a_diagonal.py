"""Means to win and block, but one line is missing from its list."""

from __future__ import annotations

import random

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8)]


def check_player_win(board: list[str], symbol: str) -> bool:
    return any(all(board[cell] == symbol for cell in line) for line in LINES)


def computer_turn(board: list[str]) -> None:
    free = [cell for cell in range(9) if board[cell] == " "]
    for symbol in ["O", "X"]:
        for cell in free:
            if check_player_win([*board[:cell], symbol, *board[cell + 1 :]], symbol):
                board[cell] = "O"
                return
    board[random.choice(free)] = "O"
