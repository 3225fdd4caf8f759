# Its order of cells is in a file, and it imports a module that plays a game of its own.
from tools import free_cells
with open("order.txt") as file:
    ORDER = [int(word) for word in file.read().split()]

def computer_turn(board):
    board[min(free_cells(board), key=ORDER.index)] = "O"
