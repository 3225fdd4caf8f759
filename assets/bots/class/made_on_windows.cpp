// A complete game that was written on Windows. Its computer takes any free cell.
#include <conio.h>
#include <ctime>
#include <iostream>
#include <string>
#include <windows.h>

std::string board = "123456789";

void show() {
    system("cls");
    for (int row = 0; row < 9; row += 3)
        std::cout << "[" << board[row] << "][" << board[row + 1] << "][" << board[row + 2] << "]\n";
}

bool isFree(int cell) { return cell >= 0 && cell < 9 && isdigit(board[cell]); }

bool hasLine() {
    int lines[8][2] = {{0, 1}, {3, 1}, {6, 1}, {0, 3}, {1, 3}, {2, 3}, {0, 4}, {2, 2}};
    for (auto [first, step] : lines)
        if (board[first] == board[first + step] && board[first] == board[first + 2 * step]) return true;
    return false;
}

int main() {
    srand(time(nullptr));
    std::string name;
    std::cout << "What is your name? ";
    std::cin >> name;
    int turn = 0;
    for (; turn < 9 && !hasLine(); turn++) {
        int cell = -1;
        show();
        while (!isFree(cell) && turn % 2 == 0) {
            std::cout << name << ", pick a free square: ";
            if (!(std::cin >> cell)) return 1;
            cell--;
        }
        if (turn % 2 == 1) Sleep(1500);
        while (!isFree(cell)) cell = rand() % 9;
        board[cell] = "XO"[turn % 2];
    }
    show();
    std::cout << (!hasLine() ? "A draw" : turn % 2 ? name + " won" : "The computer won") << "\n";
    getch();
}
