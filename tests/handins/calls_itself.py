# A dictionary as the board, and a mark that depends on an answer before the game.
import random
board = {n: ' ' for n in range(1, 10)}
player = ''
while player not in ('X', 'O'):
    player = input('X or O? ').upper()
if player == 'X':
    computer = 'O'
else:
    computer = 'X'

def computer_turn():
    spot = random.choice(list(board))
    if board[spot] == ' ':
        board[spot] = computer
    else:
        computer_turn()

for turn in range(4):
    board[int(input())] = player
    computer_turn()
