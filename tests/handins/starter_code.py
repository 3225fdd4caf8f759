"""Lab 5. Fill in the functions below."""

def check_player_win(board, symbol):
    # Your code here
    pass

def computer_turn(board):
    raise NotImplementedError

def main():
    board = [" "] * 9
    while not check_player_win(board, "X"):
        computer_turn(board)

main()
