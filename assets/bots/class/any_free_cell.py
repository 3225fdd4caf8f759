"""Marks any free cell. Like most hand-ins, it starts its game as soon as it is run."""

from __future__ import annotations

import random

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def check_player_win(board: list[str], symbol: str) -> bool:
    return any(all(board[cell] == symbol for cell in line) for line in LINES)


def computer_turn(board: list[str]) -> None:
    cell = random.randint(0, 8)
    while board[cell] != " ":
        cell = random.randint(0, 8)
    board[cell] = "O"


board = [" "] * 9
while " " in board and not check_player_win(board, "O"):
    print(board[:3], board[3:6], board[6:], sep="\n")
    board[int(input("Your move, 0 to 8: "))] = "X"
    if check_player_win(board, "X") or " " not in board:
        break
    computer_turn(board)
print("Game over")
