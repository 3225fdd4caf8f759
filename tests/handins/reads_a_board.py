# A command, although it has a function with a usual name.
import random, sys

def computer_move(board):
    return random.choice([i for i, mark in enumerate(board) if mark == "."])

print(computer_move(sys.stdin.readline().strip()))
sys.exit(0)
