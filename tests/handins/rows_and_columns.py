# A global board of rows, set up by the game, with colours from a package that may be missing.
from random import randrange
from colorama import Fore, init
import sys
init()
RED = Fore.RED + "X"
board = None

def reset():
    global board
    board = [["_" for _ in range(3)] for _ in range(3)]

def computerMove():
    while True:
        row, col = randrange(3), randrange(3)
        if board[row][col] == "_":
            board[row][col] = "O"
            break

def main():
    reset()
    while input("Again? ") != "n":
        computerMove()

sys.exit(main())
