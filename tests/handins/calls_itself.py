# A dictionary as the board, and a move that tries again by calling itself.
import random
board = {n: ' ' for n in range(1, 10)}
player, computer = 'X', 'O'

def computer_turn():
    spot = random.choice(list(board))
    if board[spot] == ' ':
        board[spot] = computer
    else:
        computer_turn()

for turn in range(4):
    board[int(input())] = player
    computer_turn()
