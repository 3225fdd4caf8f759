# Wins, blocks, or takes the first free cell of a shuffled list.
from random import shuffle
def check_player_win(board, symbol):
    for a, b, c in [(0,1,2),(3,4,5),(6,7,8),(0,3,6),(1,4,7),(2,5,8),(0,4,8),(2,4,6)]:
        if board[a] == board[b] == board[c] == symbol:
            return True
    return False

def computer_turn(board):
    for symbol in "OX":
        for i in range(9):
            trial = board[:]
            trial[i] = symbol
            if board[i] == " " and check_player_win(trial, symbol):
                board[i] = "O"
                return
    order = list(range(9))
    shuffle(order)
    for i in order:
        if board[i] == " ":
            board[i] = "O"
            break

if __name__ == "__main__":
    for _ in range(3):
        computer_turn([" "] * 9)
