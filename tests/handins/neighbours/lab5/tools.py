def free_cells(board):
    return [i for i in range(9) if board[i] == " "]

while True:
    print(free_cells(list(input("Board to try: "))))
