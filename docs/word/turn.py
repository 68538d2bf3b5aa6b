"""The picture of the worked turn, as Graphviz text."""

OURS = """
..........
..~.......
..........
7777777...
..........
..........
....~~....
.22....333
..........
55555.333.
"""
SCORED = ["D7", "G7", "D10", "G6", "F5", "D4"]
LETTERS = "ABCDEFGHIJ"
COLOURS = {".": "white", "~": "#d6ecfa", "*": "#f6b3a8", "7": "#9fd49a"}
DECOY_COLOUR = "#dcefd9"


def cell(mark: str, square: str) -> str:
    frame = 'border="2" color="black"' if square in SCORED else 'border="1" color="#cccccc"'
    colour, text = COLOURS.get(mark, DECOY_COLOUR), mark.replace(".", " ")
    return f'<td width="20" height="20" fixedsize="true" {frame} bgcolor="{colour}">{text}</td>'


def grid(name: str, rows: list[str]) -> str:
    letters = "".join(f"<td>{letter}</td>" for letter in LETTERS)
    table = f'<tr><td></td><td colspan="10"><b>{name}</b></td></tr><tr><td></td>{letters}</tr>'
    for number, row in enumerate(rows, 1):
        cells = "".join(cell(mark, f"{letter}{number}") for letter, mark in zip(LETTERS, row))
        table += f"<tr><td>{number}</td>{cells}</tr>"
    return f'{name} [label=<<table border="0" cellspacing="0">{table}</table>>]'


def picture() -> str:
    ours = OURS.split()
    cy = ["".join(mark if mark == "~" else "." for mark in row) for row in ours]
    bob = [row.replace("~~", "**") for row in cy]
    grids = "\n".join([grid("Us", ours), grid("Bob", bob), grid("Cy", cy)])
    style = 'graph [dpi=160]; node [shape=plain, fontname="DejaVu Sans", fontsize=11]'
    return f"digraph {{ {style}\n{grids}\n}}"
