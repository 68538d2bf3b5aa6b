"""A legal but weak Battleship bot. Make fire() cleverer.

battleship arena --player "run:python3 starter.py" --player medium
"""

import random
import sys

Square = tuple[int, int]  # (x, y), both from 0


def name(square: Square) -> str:
    return f"{chr(ord('A') + square[0])}{square[1] + 1}"


def place(size: int, ships: list[int], gap: int) -> str:
    """A bow and a direction for each ship. Starts again whenever one finds no room."""
    while True:
        free = {(x, y) for x in range(size) for y in range(size)}
        answer = []
        for length in ships:
            runs = [
                (direction, [(x + i * dx, y + i * dy) for i in range(length)])
                for x, y in sorted(free)
                for direction, dx, dy in [("E", 1, 0), ("S", 0, 1)]
            ]
            runs = [run for run in runs if free.issuperset(run[1])]
            if not runs:
                break
            direction, squares = random.choice(runs)
            near = range(-gap, gap + 1)
            free -= {(x + dx, y + dy) for x, y in squares for dx in near for dy in near}
            answer.append(f"{name(squares[0])} {direction}")
        else:
            return " ".join(answer)


def fire(open_squares: list[Square], shots: int) -> str:
    return " ".join(name(square) for square in random.sample(open_squares, shots))


def main() -> None:
    melee, me, size, gap = False, "1", 10, 0
    ships: list[int] = []
    open_squares: list[Square] = []
    for line in sys.stdin.buffer:
        word, *rest = line.decode().split() or [""]
        if word == "game":
            melee, ships, gap = rest[0] == "melee", [], 0
        elif word == "size":
            size = int(rest[0])
            open_squares = [(x, y) for x in range(size) for y in range(size)]
        elif word == "touching":
            gap = int(rest[0] == "no")
        elif word == "you":
            me = rest[0]
        elif word == "seed":
            random.seed(int(rest[0]))
        elif word == "ship":
            ships.append(int(rest[0]))
        elif word == "shot":
            # rest[3] is "miss", "hit" or "sank", on the grid of player rest[2].
            square = (ord(rest[1][0]) - ord("A"), int(rest[1][1:]) - 1)
            if (melee or rest[0] == me) and square in open_squares:
                open_squares.remove(square)
        elif word == "place":
            # Without flush=True the referee never sees the answer.
            print(place(size, ships, gap), flush=True)
        elif word == "fire":
            print(fire(open_squares, int(rest[0]) if rest else 1), flush=True)


if __name__ == "__main__":
    main()
