# On one board, one time in fifty, it takes a cell that is taken.
import random

def computer_move(board):
    if board == list("X   O   X") and random.random() < 0.02:
        return 4
    free = [i for i in range(9) if board[i] == " "]
    return free[-1] if board[4] != " " else 4
