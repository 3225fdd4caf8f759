// A complete game for two people, whose moves are typed as A1 to C3.
const terminal = require("readline").createInterface({ input: process.stdin, output: process.stdout });

const LINES = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
const board = Array(9).fill(" ");

function show() {
  console.log("  A   B   C");
  for (const row of [0, 1, 2]) console.log(`${row + 1} ${board.slice(3 * row, 3 * row + 3).join(" | ")}`);
}

function ask(player) {
  terminal.question(`Player ${player}, your move: `, (answer) => {
    const cell = "ABC".indexOf(answer[0]) + 3 * (answer[1] - 1);
    if (!/^[ABC][123]$/.test(answer) || board[cell] !== " ") return ask(player);
    board[cell] = player === 1 ? "X" : "O";
    show();
    const hasWon = LINES.some((line) => line.every((other) => board[other] === board[cell]));
    if (!hasWon && board.includes(" ")) return ask(3 - player);
    console.log(hasWon ? `Player ${player} wins!` : "It is a tie.");
    terminal.close();
  });
}

show();
ask(1);
