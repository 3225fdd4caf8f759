#!/usr/bin/env python3
"""Looks one move ahead, on every board of every game: it wins if it can, and else tries not to lose."""

import os

board = input()  # such as "x...o....", with "." for an empty cell
game = os.environ.get("TREBLES_GAME", "tictactoe")
line_wins = game != "notakto" and os.environ.get("TREBLES_RULE") != "misere"
me = "o" if game in ("tictactoe", "connect4") else "x"  # the other side is always x

if game == "treblecross":
    columns, rows, need = len(board), 1, 3
elif game == "notakto":
    columns, rows, need = 3, 3, 3
elif game == "connect4":
    columns, rows, need = 7, 6, 4
else:
    columns, rows, need = {9: (3, 3, 3), 16: (4, 4, 4), 25: (5, 5, 4), 30: (6, 5, 4)}[len(board)]
area = columns * rows  # Notakto has several boards, one after another

lines = [
    [first + (row + i * down) * columns + column + i * right for i in range(need)]
    for first in range(0, len(board), area)
    for row in range(rows)
    for column in range(columns)
    for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]
    if row + (need - 1) * down < rows and 0 <= column + (need - 1) * right < columns
]


def playable(board: str) -> "list[int]":
    """The cells that can be marked. A disc needs the floor or another disc below it."""
    finished = {line[0] // area for line in lines if all(board[cell] == "x" for cell in line)}
    free = [cell for cell, mark in enumerate(board) if mark == "." and cell // area not in finished]
    return [cell for cell in free if game != "connect4" or cell + columns not in free]


def completing(board: str, mark: str) -> "set[int]":
    """The playable cells where `mark` would make a line."""
    lacking = ([cell for cell in line if board[cell] != mark] for line in lines)
    return {cells[0] for cells in lacking if len(cells) == 1} & set(playable(board))


def after(cell: int) -> str:
    """The board once we have marked `cell`."""
    return board[:cell] + me + board[cell + 1 :]


cells = playable(board)
mine = completing(board, me)

if line_wins:
    wins = [cell for cell in cells if cell in mine]
    safe = [cell for cell in cells if not completing(after(cell), "x")]
else:
    wins = []
    safe = [cell for cell in cells if cell not in mine]

cell = (wins or safe or cells)[0]
print(cell % columns + 1 if game == "connect4" else cell)
