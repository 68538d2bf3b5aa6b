/* The whole first assignment: you against the computer, with each fleet in a linked list.
 * docs/tutorial.md builds it from the starter, and whole_game.rs is its twin in Rust.
 *
 *   cc -std=gnu17 -Wall -g -o game whole_game.c
 *   ./game [SEED] */

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define GRID 10
#define MOST_SHIPS 20
#define MOST_SQUARES 40 /* A larger fleet could leave no room for its last ship. */
#define LINE 500        /* The room for one line of input. */

/* X is the column and Y the row, both counted from 1. So B7 is {2, 7}. */
struct square {
    int x;
    int y;
};

/* For each direction, its name and the change in X and Y from one square of a ship to the next. */
const char *const DIRECTIONS[8] = {"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
const struct square STEPS[8] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};

struct ship {
    char ship_type[20];
    int ship_size;
    int x_location; /* The bow. Both are 0 until the ship is placed. */
    int y_location;
    int x_hit; /* The latest hit. Both are 0 until the ship is hit. */
    int y_hit;
    int hits;
    int direction; /* An index into DIRECTIONS and STEPS. */
    char symbol;
    struct ship *next;
};

/* What one side knows of its own shots. */
struct shots {
    bool fired[GRID + 1][GRID + 1]; /* [x][y] */
    int count;
    struct square last_hit; /* On a ship that is still afloat, or else {0, 0}. */
};

/* ---------- Squares ---------- */

bool on_grid(struct square square) {
    return square.x >= 1 && square.x <= GRID && square.y >= 1 && square.y <= GRID;
}

/* The square that lies some steps away from another. */
struct square walk(struct square from, int direction, int steps) {
    struct square to = {from.x + steps * STEPS[direction].x, from.y + steps * STEPS[direction].y};
    return to;
}

/* One of a ship's squares. Number 0 is its bow. */
struct square square_of(const struct ship *ship, int number) {
    struct square bow = {ship->x_location, ship->y_location};
    return walk(bow, ship->direction, number);
}

struct square random_square(void) {
    struct square square;
    square.x = 1 + rand() % GRID;
    square.y = 1 + rand() % GRID;
    return square;
}

/* ---------- Reading ---------- */

/* Removes the spaces at both ends of a text, and returns its new start. */
char *trim(char *text) {
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1])) length--;
    text[length] = '\0';
    while (isspace((unsigned char)*text)) text++;
    return text;
}

/* Reads one line into an array of LINE bytes, without the spaces at its ends. A line that is too
 * long is cut short. Returns false if there are no more lines. */
bool read_line(FILE *from, char *line) {
    int length = 0;
    int c = getc(from);
    if (c == EOF) return false;
    while (c != '\n' && c != '\r' && c != EOF && c != '\0') {
        if (length < LINE - 1) line[length++] = (char)c;
        c = getc(from);
    }
    if (c == '\r' && (c = getc(from)) != '\n') ungetc(c, from);
    line[length] = '\0';
    char *start = trim(line);
    /* Some Windows editors put these three bytes at the start of a file. */
    if (strncmp(start, "\xEF\xBB\xBF", 3) == 0) start += 3;
    memmove(line, start, strlen(start) + 1);
    return true;
}

/* Asks a question, and reads the answer. If the input or the output has closed, the program ends. */
void ask(const char *question, char *answer) {
    printf("%s ", question);
    if (fflush(stdout) == 0 && read_line(stdin, answer)) return;
    printf("\nGame unfinished.\n");
    exit(0);
}

/* True if two texts are the same, apart from capital letters. */
bool same_word(const char *one, const char *other) {
    while (*one != '\0' && toupper((unsigned char)*one) == toupper((unsigned char)*other)) {
        one++;
        other++;
    }
    return *one == '\0' && *other == '\0';
}

/* A number from 1 to `most`, or else 0. */
int parse_number(const char *text, int most) {
    char *rest;
    long number = strtol(text, &rest, 10);
    return *rest == '\0' && number >= 1 && number <= most ? (int)number : 0;
}

/* A column, as a letter or a number, or else 0. */
int parse_x(const char *text) {
    int x = toupper((unsigned char)text[0]) - 'A' + 1;
    return x >= 1 && x <= GRID && text[1] == '\0' ? x : parse_number(text, GRID);
}

/* An index into DIRECTIONS, or else -1. */
int parse_direction(const char *text) {
    for (int direction = 0; direction < 8; direction++) {
        if (same_word(text, DIRECTIONS[direction])) return direction;
    }
    return -1;
}

/* A square such as B7, or else one that is off the grid. */
struct square parse_square(const char *text) {
    struct square square = {0, 0};
    if (text[0] != '\0') {
        square.x = toupper((unsigned char)text[0]) - 'A' + 1;
        square.y = parse_number(text + 1, GRID);
    }
    return square;
}

/* A ship's symbol on the grid: the first character of the text, if that is a letter or a digit. */
char symbol_for(const char *text) {
    return isalnum((unsigned char)text[0]) ? (char)toupper((unsigned char)text[0]) : 'X';
}

/* Gives a ship its type and symbol. Returns false if the text will not do. */
bool set_type(struct ship *ship, const char *text) {
    if (text[0] == '\0' || strlen(text) >= sizeof ship->ship_type) return false;
    for (int i = 0; text[i] != '\0'; i++) {
        if (iscntrl((unsigned char)text[i])) return false;
    }
    strcpy(ship->ship_type, text);
    ship->symbol = symbol_for(text);
    return true;
}

/* Removes the quotes that some programs put round a field, and returns its new start. */
char *without_quotes(char *field) {
    size_t length = strlen(field);
    if (length < 2 || field[0] != '"' || field[length - 1] != '"') return field;
    field[length - 1] = '\0';
    return field + 1;
}

/* Reads a line such as `Cruiser, 3, B, 9, NE`. It may stop after the size, or have a symbol too. */
bool parse_commas(char *line, struct ship *ship) {
    const char *fields[6] = {"", "", "", "", "", ""};
    for (int count = 0; line != NULL; count++) {
        if (count == 6) return false;
        char *comma = strchr(line, ',');
        if (comma != NULL) *comma = '\0';
        fields[count] = without_quotes(trim(line));
        line = comma == NULL ? NULL : comma + 1;
    }
    ship->ship_size = parse_number(fields[1], GRID);
    if (!set_type(ship, fields[0]) || ship->ship_size == 0) return false;
    if (*fields[5] != '\0') ship->symbol = symbol_for(fields[5]);
    if (*fields[2] == '\0' && *fields[3] == '\0' && *fields[4] == '\0') return true;
    ship->x_location = parse_x(fields[2]);
    ship->y_location = parse_number(fields[3], GRID);
    if (ship->ship_size > 1 || *fields[4] != '\0') ship->direction = parse_direction(fields[4]);
    return ship->x_location != 0 && ship->y_location != 0 && ship->direction != -1;
}

/* Cuts the last word off a line, and returns it. A line of one word gives an empty text. */
const char *cut_last_word(char *line) {
    size_t start = strlen(trim(line));
    while (start > 0 && !isspace((unsigned char)line[start - 1])) start--;
    if (start == 0) return "";
    line[start - 1] = '\0';
    return line + start;
}

/* Reads a row of the assignment's own table, such as `Aircraft Carrier A 5`. */
bool parse_table_row(char *line, struct ship *ship) {
    ship->ship_size = parse_number(cut_last_word(line), GRID);
    const char *symbol = cut_last_word(line);
    if (ship->ship_size == 0 || strlen(symbol) != 1 || !set_type(ship, trim(line))) return false;
    ship->symbol = symbol_for(symbol);
    return true;
}

/* Reads one line of a file into a ship. Returns false if the line is not right. */
bool parse_ship(char *line, struct ship *ship) {
    return strchr(line, ',') != NULL ? parse_commas(line, ship) : parse_table_row(line, ship);
}

/* True for a line that has no ship: a blank one, a comment, or the heading of a table. */
bool is_remark(const char *line) {
    bool names_a_size = strstr(line, "Size") != NULL || strstr(line, "size") != NULL;
    bool is_heading = names_a_size && strpbrk(line, "0123456789") == NULL;
    return line[0] == '\0' || line[0] == '#' || is_heading;
}

int ask_number(const char *question, int most) {
    char answer[LINE];
    for (;;) {
        ask(question, answer);
        int number = parse_number(answer, most);
        if (number != 0) return number;
        printf("Refused: type a number from 1 to %d.\n", most);
    }
}

/* Asks for a ship's type and size. The size may not be more than `room`. */
struct ship ask_ship(int room) {
    struct ship ship = {0};
    char answer[LINE];
    for (;;) {
        ask("Type:", answer);
        if (set_type(&ship, answer)) break;
        printf("Refused: a type has 1 to 19 characters.\n");
    }
    if (room < GRID) printf("A fleet covers %d squares at most, so keep it short.\n", MOST_SQUARES);
    ship.ship_size = ask_number("Size:", room < GRID ? room : GRID);
    return ship;
}

/* Asks for a ship's bow and direction. */
void ask_position(struct ship *ship) {
    char answer[LINE];
    for (;;) {
        ask("X (A-J):", answer);
        ship->x_location = parse_x(answer);
        if (ship->x_location != 0) break;
        printf("Refused: type a letter from A to J.\n");
    }
    ship->y_location = ask_number("Y (1-10):", GRID);
    while (ship->ship_size > 1) {
        ask("Direction (N, NE, E, SE, S, SW, W, NW):", answer);
        ship->direction = parse_direction(answer);
        if (ship->direction != -1) break;
        printf("Refused: that is not one of the eight directions.\n");
    }
}

/* ---------- Printing ---------- */

void print_square(struct square square) {
    printf("%c%d", 'A' + square.x - 1, square.y);
}

/* Prints a line such as `C Cruiser (3): B9 C8 D7`, with any damage after it. */
void print_ship(const struct ship *ship) {
    printf("%c %s (%d):", ship->symbol, ship->ship_type, ship->ship_size);
    for (int i = 0; i < ship->ship_size; i++) {
        printf(" ");
        print_square(square_of(ship, i));
    }
    if (ship->hits == ship->ship_size) {
        printf(" - sunk");
    } else if (ship->hits > 0) {
        struct square latest = {ship->x_hit, ship->y_hit};
        printf(" - %d %s, last at ", ship->hits, ship->hits == 1 ? "hit" : "hits");
        print_square(latest);
    }
    printf("\n");
}

/* Prints a line such as `You fire at B7: HIT`. `ship` is the one that was hit, or NULL. */
void print_shot(const char *who_fires, struct square square, const struct ship *ship) {
    printf("\n%s at ", who_fires);
    print_square(square);
    if (ship == NULL) {
        printf(": MISS\n");
    } else if (ship->hits < ship->ship_size) {
        printf(": HIT\n");
    } else {
        printf(": SANK %s\n", ship->ship_type);
    }
}

/* ---------- The linked list ---------- */

/* Makes a new node for the ship, and links it to the end of the list. */
void append(struct ship **head, struct ship ship) {
    struct ship *node = malloc(sizeof *node);
    if (node == NULL) exit(1);
    *node = ship;
    node->next = NULL;

    if (*head == NULL) {
        *head = node;
        return;
    }
    struct ship *last = *head;
    while (last->next != NULL) {
        last = last->next;
    }
    last->next = node;
}

/* Prints the heading, and then each ship of the list. */
void print_fleet(const char *heading, const struct ship *head) {
    printf("\n%s\n", heading);
    for (const struct ship *ship = head; ship != NULL; ship = ship->next) {
        print_ship(ship);
    }
}

/* Frees every node, and leaves the list empty. */
void free_list(struct ship **head) {
    while (*head != NULL) {
        struct ship *first = *head;
        *head = first->next;
        free(first);
    }
}

/* ---------- The rules ---------- */

/* True if one of the ship's squares is this one. */
bool covers(const struct ship *ship, struct square square) {
    for (int i = 0; i < ship->ship_size; i++) {
        struct square own = square_of(ship, i);
        if (own.x == square.x && own.y == square.y) return true;
    }
    return false;
}

/* The ship of the list that covers a square, or NULL if none does. */
const struct ship *ship_at(const struct ship *head, struct square square) {
    for (const struct ship *ship = head; ship != NULL; ship = ship->next) {
        if (covers(ship, square)) return ship;
    }
    return NULL;
}

/* True if a ship stays on the grid, and overlaps no ship of the list. */
bool fits(const struct ship *head, const struct ship *ship) {
    for (int i = 0; i < ship->ship_size; i++) {
        struct square square = square_of(ship, i);
        if (!on_grid(square)) return false;
        if (ship_at(head, square) != NULL) return false;
    }
    return true;
}

/* Lands a shot on a fleet. Returns the ship that it hit, or NULL for a miss. */
const struct ship *shoot(struct ship *head, struct square square) {
    for (struct ship *ship = head; ship != NULL; ship = ship->next) {
        if (covers(ship, square)) {
            ship->x_hit = square.x;
            ship->y_hit = square.y;
            ship->hits++;
            return ship;
        }
    }
    return NULL;
}

/* True if no ship of the list is afloat. */
bool all_sunk(const struct ship *head) {
    for (const struct ship *ship = head; ship != NULL; ship = ship->next) {
        if (ship->hits < ship->ship_size) return false;
    }
    return true;
}

/* True if a square is on the grid, and is not among the earlier shots. */
bool may_fire(const struct shots *shots, struct square square) {
    return on_grid(square) && !shots->fired[square.x][square.y];
}

/* ---------- Set-up ---------- */

/* Asks where a ship lies until it fits, and appends it to the list. */
void place_ship(struct ship **head, struct ship ship) {
    printf("Place %s, size %d.\n", ship.ship_type, ship.ship_size);
    ask_position(&ship);
    while (!fits(*head, &ship)) {
        printf("Refused: it would leave the grid or overlap a ship. Start again from X.\n");
        ask_position(&ship);
    }
    append(head, ship);
}

/* Reads a file's ships into the list. Returns false, with the list empty, if the file is wrong. */
bool read_fleet(FILE *file, struct ship **head) {
    struct ship *unplaced = NULL;
    const char *problem = NULL;
    char line[LINE];
    int number = 0;
    int squares = 0;
    while (problem == NULL && read_line(file, line)) {
        number++;
        struct ship ship = {0};
        if (number > 1000) {
            problem = "is one too many";
        } else if (is_remark(line)) {
            continue;
        } else if (!parse_ship(line, &ship)) {
            problem = "is not like `Cruiser, 3, B, 9, NE` or `Cruiser C 3`";
        } else if (squares + ship.ship_size > MOST_SQUARES) {
            problem = "makes the fleet too large";
        } else if (ship.x_location == 0) {
            append(&unplaced, ship);
        } else if (fits(*head, &ship)) {
            append(head, ship);
        } else {
            problem = "leaves the grid or overlaps a ship";
        }
        squares += ship.ship_size;
    }
    if (problem != NULL) {
        printf("Line %d %s.\n", number, problem);
        free_list(head);
        free_list(&unplaced);
    }
    for (const struct ship *ship = unplaced; ship != NULL; ship = ship->next) {
        place_ship(head, *ship);
    }
    free_list(&unplaced);
    return *head != NULL;
}

/* Asks for a number of ships to type in, or the name of a file, and fills the list. */
void ask_fleet(struct ship **head) {
    char answer[LINE];
    int count = 0;
    while (count == 0) {
        ask("How many ships? (a number, or a file name):", answer);
        count = parse_number(answer, MOST_SHIPS);
        if (count == 0) {
            FILE *file = fopen(answer, "r");
            bool is_read = file != NULL && read_fleet(file, head);
            if (file != NULL) fclose(file);
            if (is_read) return;
            printf("Refused: type 1 to %d, or the name of a file of ships.\n", MOST_SHIPS);
        }
    }
    int squares = 0;
    for (int number = 1; number <= count; number++) {
        /* Each of the later ships needs one square at least. */
        struct ship ship = ask_ship(MOST_SQUARES - squares - (count - number));
        squares += ship.ship_size;
        place_ship(head, ship);
    }
}

/* ---------- The computer ---------- */

/* Fills the computer's list with a copy of each of your ships, at a random place where it fits. */
void place_computers_fleet(struct ship **computers, const struct ship *yours) {
    const struct ship *ship = yours;
    int tries = 0;
    while (ship != NULL) {
        struct ship copy = *ship;
        struct square bow = random_square();
        copy.x_location = bow.x;
        copy.y_location = bow.y;
        copy.direction = rand() % 8;
        if (fits(*computers, &copy)) {
            append(computers, copy);
            ship = ship->next;
        }
        /* The first ships may have left no room for a later one, so start again. */
        if (++tries % 10000 == 0) {
            free_list(computers);
            ship = yours;
        }
    }
}

/* The computer's next shot. It is given only its own shots, so it cannot peek at your ships. */
struct square computer_shot(const struct shots *shots) {
    for (int tries = 0;; tries++) {
        struct square square = random_square();
        if (on_grid(shots->last_hit) && tries < 100) {
            square = walk(shots->last_hit, rand() % 8, 1);
        }
        if (may_fire(shots, square)) return square;
    }
}

/* ---------- The game ---------- */

/* Prints one row of a grid: `*` for a hit, `~` for a miss, and ships only if they are `visible`. */
void print_row(int y, const struct ship *head, const struct shots *shots, bool visible) {
    printf("%2d", y);
    for (int x = 1; x <= GRID; x++) {
        struct square square = {x, y};
        const struct ship *ship = ship_at(head, square);
        char mark = '.';
        if (shots->fired[x][y]) {
            mark = ship != NULL ? '*' : '~';
        } else if (visible && ship != NULL) {
            mark = ship->symbol;
        }
        printf(" %c", mark);
    }
}

void print_grids(const struct ship *yours, const struct shots *computer_shots,
                 const struct ship *computers, const struct shots *your_shots) {
    printf("\nMajor grid: your ships     Minor grid: your shots\n");
    printf("   A B C D E F G H I J        A B C D E F G H I J\n");
    for (int y = 1; y <= GRID; y++) {
        print_row(y, yours, computer_shots, true);
        printf("     ");
        print_row(y, computers, your_shots, false);
        printf("\n");
    }
}

/* Asks until the answer is a square that you may fire at. The word `fleet` lists your ships. */
struct square ask_shot(const struct ship *yours, const struct shots *shots) {
    char answer[LINE];
    for (;;) {
        ask("Your shot:", answer);
        struct square square = parse_square(answer);
        if (same_word(answer, "fleet")) {
            print_fleet("Your fleet:", yours);
        } else if (may_fire(shots, square)) {
            return square;
        } else {
            printf("Refused: type a square from A1 to J10 that you have not fired at.\n");
        }
    }
}

/* Fires one shot at a fleet, notes it among the shooter's own, and prints the answer. */
void fire(const char *who_fires, struct shots *shots, struct square square, struct ship *target) {
    const struct ship *ship = shoot(target, square);
    shots->fired[square.x][square.y] = true;
    shots->count++;
    if (ship != NULL) {
        struct square nowhere = {0, 0};
        shots->last_hit = ship->hits < ship->ship_size ? square : nowhere;
    }
    print_shot(who_fires, square, ship);
}

/* Takes turns until one side has sunk the other's whole fleet. */
void play(struct ship *yours, struct ship *computers) {
    struct shots your_shots = {0};
    struct shots computer_shots = {0};
    for (;;) {
        print_grids(yours, &computer_shots, computers, &your_shots);
        fire("You fire", &your_shots, ask_shot(yours, &your_shots), computers);
        if (all_sunk(computers)) {
            printf("You win in %d shots.\n", your_shots.count);
            return;
        }
        fire("Computer fires", &computer_shots, computer_shot(&computer_shots), yours);
        if (all_sunk(yours)) {
            printf("Computer wins in %d shots.\n", computer_shots.count);
            return;
        }
    }
}

int main(int argc, char *argv[]) {
    unsigned seed = (unsigned)time(NULL);
    if (argc > 1 && sscanf(argv[1], "%u", &seed) != 1) {
        printf("The seed must be a whole number.\n");
        return 1;
    }
    srand(seed);
    struct ship *yours = NULL;
    struct ship *computers = NULL;
    ask_fleet(&yours);
    print_fleet("Your fleet:", yours);
    place_computers_fleet(&computers, yours);
    play(yours, computers);
    print_fleet("Computer's fleet:", computers);
    free_list(&yours);
    free_list(&computers);
    return 0;
}
