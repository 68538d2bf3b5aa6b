/* Each node only points to a person, whose name is a string literal. Two lists share their tail.
 * Its functions have names that the C library uses too. */
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    int age;
    const char *name;
    int height;
} Person;

typedef struct Cell {
    Person *person;
    struct Cell *rest;
} Cell;

Cell *clock;
Cell *guests;

Cell *link(const char *name, Cell *rest) {
    Cell *cell = malloc(sizeof(Cell));
    cell->person = malloc(sizeof(Person));
    cell->person->name = name;
    cell->rest = rest;
    return cell;
}

int read(void) {
    return getchar();
}

void write(const char *text) {
    puts(text);
}

int main(void) {
    clock = link("Ann", link("Bo", NULL));
    guests = link("Cy", clock->rest);
    write("ready");
    read();
    return 0;
}
