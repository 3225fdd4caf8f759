# Chooses a row, and then looks for a free cell in it for ever.
import random

def computer_turn(board):
    row = random.randint(0, 2)
    while True:
        cell = 3 * row + random.randint(0, 2)
        if board[cell] == " ":
            board[cell] = "O"
            return
