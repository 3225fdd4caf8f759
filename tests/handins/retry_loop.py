# Draws until it finds a free cell. Asks for a name first, pauses, and swallows every error.
import random, time, os
name = input("What is your name? ")
print("Hello " + name)
def check_player_win(board, symbol):
    for a, b, c in [(0,1,2),(3,4,5),(6,7,8),(0,3,6),(1,4,7),(2,5,8),(0,4,8),(2,4,6)]:
        if board[a] == board[b] == board[c] == symbol:
            return True

def computer_turn(board):
    print("Thinking...")
    time.sleep(2)
    os.system("cls")
    move = random.randint(0, 8)
    while board[move] != " ":
        move = random.randint(0, 8)
    board[move] = "O"
    input("Press Enter to go on")

board = [" "] * 9
for turn in range(3):
    try:
        board[int(input("Cell: "))] = "X"
        computer_turn(board)
    except:
        print("Try again")
