#!/usr/bin/env python3
"""Marks any cell that can be played, on every board of every game."""

import os
import random

board = input()  # such as "x...o....", with "." for an empty cell
cells = [cell for cell, mark in enumerate(board) if mark == "."]

if os.environ.get("TREBLES_GAME") == "notakto":
    # Each nine cells are one board, which takes no more marks once it has three in a row.
    lines = ["012", "345", "678", "036", "147", "258", "048", "246"]

    def finished(first: int) -> bool:
        return any(all(board[first + int(i)] == "x" for i in line) for line in lines)

    cells = [cell for cell in cells if not finished(cell - cell % 9)]

if os.environ.get("TREBLES_GAME") == "connect4":
    # A move is a column, from 1. It has room if its cell in the top row is empty.
    cells = [cell + 1 for cell in cells if cell < 7]

print(random.choice(cells))
