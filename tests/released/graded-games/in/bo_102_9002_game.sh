exec whole-game 7
