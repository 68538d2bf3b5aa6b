#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "fleet.h"

static fleet_t *own;
static fleet_t *foe;
static char *line;
static size_t line_room;

static void clean_up(void)
{
    fleet_destroy(own);
    fleet_destroy(foe);
    free(line);
}

static char *input(const char *what)
{
    printf("Enter %s\n> ", what);
    if (getline(&line, &line_room, stdin) < 0)
        exit(EXIT_SUCCESS);
    line[strcspn(line, "\r\n")] = '\0';
    return line;
}

static point_t delta_of(const char *text)
{
    point_t delta = {0, 0};
    for (; *text; text++) {
        switch (toupper((unsigned char)*text)) {
        case 'N': delta.row--; break;
        case 'S': delta.row++; break;
        case 'W': delta.col--; break;
        case 'E': delta.col++; break;
        default: break;
        }
    }
    return delta;
}

static void enter_boat(void)
{
    char *type = strdup(input("the type"));
    int size = atoi(input("the size"));
    point_t bow, delta = {1, 0};
    do {
        bow.col = toupper((unsigned char)input("X")[0]) - '@';
        bow.row = atoi(input("Y"));
        if (size > 1)
            delta = delta_of(input("the direction"));
    } while (!fleet_add(own, type, size, bow, delta));
    free(type);
}

static bool read_boat(char *text)
{
    char *fields[5] = {NULL};
    for (int i = 0; i < 5; i++)
        fields[i] = strtok(i == 0 ? text : NULL, ",\r\n");
    if (!fields[3])
        return fields[0] == NULL;
    point_t bow = {toupper((unsigned char)fields[2][strspn(fields[2], " ")]) - '@', atoi(fields[3])};
    return fleet_add(own, fields[0], atoi(fields[1]), bow, delta_of(fields[4] ? fields[4] : "E"));
}

static bool read_boats(const char *path)
{
    FILE *file = fopen(path, "r");
    if (!file) {
        perror(path);
        return false;
    }
    char text[200];
    bool is_good = true;
    while (is_good && fgets(text, sizeof text, file))
        is_good = read_boat(text);
    fclose(file);
    if (!is_good) {
        printf("That file has a ship that does not fit.\n");
        fleet_empty(own);
    }
    return own->first != NULL;
}

static point_t any_point(void)
{
    point_t at;
    at.col = 1 + rand() % COLS;
    at.row = 1 + rand() % ROWS;
    return at;
}

static void set_up(void)
{
    static const char *const ways[] = {"E", "S", "SE", "SW"};
    while (!own->first) {
        int count = atoi(input("how many ships, or a file"));
        if (count == 0)
            read_boats(line);
        for (int i = 0; i < count; i++)
            enter_boat();
    }
    for (const boat_t *boat = own->first; boat; boat = boat->next) {
        bool is_placed = false;
        while (!is_placed) {
            point_t bow = any_point();
            is_placed = fleet_add(foe, boat->type, boat->size, bow, delta_of(ways[rand() % 4]));
        }
    }
}

static point_t choose_target(void)
{
    for (;;) {
        const char *text = input("a square");
        point_t at = {toupper((unsigned char)text[0]) - '@', text[0] ? atoi(text + 1) : 0};
        if (strcmp(text, "fleet") == 0)
            show_fleet("Your fleet:", own);
        else if (in_bounds(at) && !foe->struck[at.row][at.col])
            return at;
    }
}

/* The computer tries every second square first, as on a chequerboard. */
static point_t foes_target(int turn)
{
    for (;;) {
        point_t at = any_point();
        if (!own->struck[at.row][at.col] && (turn > 50 || (at.col + at.row) % 2 == 0))
            return at;
    }
}

static void announce(const char *who, point_t at, const boat_t *boat)
{
    printf("%s at %c%d: %s %s\n", who, '@' + at.col, at.row,
           !boat ? "MISS" : boat->health > 0 ? "HIT" : "SANK", boat && !boat->health ? boat->type : "");
}

int main(void)
{
    srand((unsigned)time(NULL));
    own = fleet_create();
    foe = fleet_create();
    atexit(clean_up);
    set_up();
    int turn = 0;
    while (own->afloat > 0 && foe->afloat > 0) {
        turn++;
        show_grids(own, foe);
        point_t at = choose_target();
        announce("You fire", at, fleet_strike(foe, at));
        if (foe->afloat == 0)
            break;
        at = foes_target(turn);
        announce("Computer fires", at, fleet_strike(own, at));
    }
    printf("%s in %d shots.\n", foe->afloat == 0 ? "You win" : "Computer wins", turn);
    show_fleet("Computer's fleet:", foe);
    return EXIT_SUCCESS;
}
