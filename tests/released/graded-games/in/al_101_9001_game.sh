exec whole-game
