/* A legal but weak Battleship bot. Make fire() cleverer.
 *   cc -O2 -o starter starter.c
 *   battleship arena --player run:./starter --player medium */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int size, me, melee, ship_count, ships[100];
static char spent[26][26]; /* [x][y] is 1 if that square may not be fired at again */

/* Lays a ship on the first free place from a random start. Returns 0 if there is none. */
static int place_ship(int length, char taken[26][26], char *answer) {
    int places = 2 * size * size, start = rand() % places;
    for (int tried = 0; tried < places; tried++) {
        int place = (start + tried) % places, east = place % 2, south = !east;
        int x = place / 2 % size, y = place / 2 / size, fits = 1;
        for (int i = 0; i < length && fits; i++)
            fits = x + i * east < size && y + i * south < size && !taken[x + i * east][y + i * south];
        if (!fits) continue;
        for (int i = 0; i < length; i++) taken[x + i * east][y + i * south] = 1;
        sprintf(answer + strlen(answer), "%c%d %c ", 'A' + x, y + 1, east ? 'E' : 'S');
        return 1;
    }
    return 0;
}

static void place(void) {
    for (;;) { /* Start again whenever a ship finds no room. */
        char taken[26][26] = {{0}}, answer[1024] = "";
        int placed = 0;
        while (placed < ship_count && place_ship(ships[placed], taken, answer)) placed++;
        if (placed == ship_count) {
            puts(answer);
            return;
        }
    }
}

static void fire(void) {
    int x, y;
    do {
        x = rand() % size;
        y = rand() % size;
    } while (spent[x][y]);
    printf("%c%d\n", 'A' + x, y + 1);
}

int main(void) {
    char line[4098], word[16], column;
    int number, row, grid;
    while (fgets(line, sizeof line, stdin)) {
        if (sscanf(line, "game %15s", word) == 1) {
            melee = strcmp(word, "melee") == 0;
            ship_count = 0;
            memset(spent, 0, sizeof spent);
        }
        else if (sscanf(line, "size %d", &number) == 1) size = number;
        else if (sscanf(line, "you %d", &number) == 1) me = number;
        else if (sscanf(line, "seed %d", &number) == 1) srand((unsigned)number);
        else if (sscanf(line, "ship %d", &number) == 1) ships[ship_count++] = number;
        else if (sscanf(line, "shot %d %c%d %d %15s", &number, &column, &row, &grid, word) == 5) {
            /* word is "miss", "hit" or "sank", on the grid of player `grid`. */
            if (melee || number == me) spent[column - 'A'][row - 1] = 1;
        }
        else if (strcmp(line, "place\n") == 0) place();
        else if (strcmp(line, "fire\n") == 0) fire();
        fflush(stdout); /* Without this the referee never sees the answer. */
    }
    return 0;
}
