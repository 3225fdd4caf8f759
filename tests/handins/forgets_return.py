# Tries again by calling itself, but drops the answer.
import random

def computer_move(board):
    cell = random.randrange(9)
    if board[cell] == " ":
        return cell
    computer_move(board)
