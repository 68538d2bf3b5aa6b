whole-game | sed s/SANK/SUNK/
