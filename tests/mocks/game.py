"""The first assignment in Python. It prepends, shouts in colour and lets the end of input raise."""

import random
from pathlib import Path

COMPASS = {
    "N": -1j,
    "NE": 1 - 1j,
    "E": 1,
    "SE": 1 + 1j,
    "S": 1j,
    "SW": -1 + 1j,
    "W": -1,
    "NW": -1 - 1j,
}
SEA = {f"{c}{r + 1}": complex(i, r) for i, c in enumerate("ABCDEFGHIJ") for r in range(10)}
LABEL = {point: label for label, point in SEA.items()}


class Node:
    def __init__(self, kind, cells, rest):
        self.kind, self.cells, self.afloat, self.next = kind, cells, set(cells), rest


class Navy:
    def __init__(self):
        self.head, self.incoming = None, set()

    def __iter__(self):
        node = self.head
        while node:
            yield node
            node = node.next

    def launch(self, kind, size, bow, step):
        cells = [bow + i * step for i in range(size)]
        if not set(cells) <= set(LABEL) or any(set(cells) & set(n.cells) for n in self):
            return False
        self.head = Node(kind, cells, self.head)
        return True

    def take(self, point):
        self.incoming.add(point)
        for node in self:
            if point in node.afloat:
                node.afloat.remove(point)
                return "hit" if node.afloat else f"sank {node.kind}"
        return "miss"

    def chart(self, secret):
        marks = {} if secret else {cell: "🚢" for node in self for cell in node.cells}
        marks |= {point: "⚪" for point in self.incoming}
        marks |= {cell: "💥" for node in self for cell in node.cells if cell not in node.afloat}
        for row in range(10):
            print(row + 1, *(marks.get(complex(column, row), "🌊") for column in range(10)))

    def roll_call(self, title):
        print(title.upper())
        for node in self:
            print(
                f"  * \x1b[36m{node.kind}\x1b[0m({len(node.cells)}):", *map(LABEL.get, node.cells)
            )


def set_up():
    navy, reply = Navy(), input("ships or file> ").strip()
    if not reply.isdigit():
        if not Path(reply).exists():
            raise SystemExit(f"Error: there is no {reply}")
        for row in Path(reply).read_text().splitlines():
            kind, size, x, y, *way = (field.strip() for field in row.split(","))
            navy.launch(kind, int(size), SEA[x + y], COMPASS[way[0]] if way else 0)
        return navy
    for _ in range(int(reply)):
        kind, size = input("name> ").strip(), int(input("length> "))
        while True:
            bow = SEA[input("column> ").upper() + input("row> ")]
            if navy.launch(kind, size, bow, COMPASS[input("heading> ").upper()] if size > 1 else 0):
                break
    return navy


def main():
    mine, theirs = set_up(), Navy()
    for node in mine:
        places = [(bow, step) for bow in LABEL for step in COMPASS.values()]
        random.shuffle(places)
        next(place for place in places if theirs.launch(node.kind, len(node.cells), *place))
    plan = random.sample(list(LABEL), 100)
    while True:
        mine.chart(secret=False)
        theirs.chart(secret=True)
        reply = input("> ").strip().upper()
        if reply == "FLEET":
            mine.roll_call("Your fleet:")
        if reply not in SEA or SEA[reply] in theirs.incoming:
            continue
        volley = [("You fire", "You win", theirs, SEA[reply])]
        volley.append(("Computer fires", "Computer wins", mine, plan.pop()))
        for fires, wins, target, point in volley:
            print(f"\x1b[1m{fires} at {LABEL[point]} : {target.take(point)}!\x1b[m")
            if not any(node.afloat for node in target):
                print(f"{wins} in {len(target.incoming)} shots")
                theirs.roll_call("Computer’s fleet:")
                return


main()
