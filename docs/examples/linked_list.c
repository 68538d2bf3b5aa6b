/* Asks for ships, keeps them in a linked list, prints the list and frees it.
 * Run it with: cc linked_list.c && ./a.out   Its twin in Rust is beside it. */

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

struct ship {
    char ship_type[20];
    int ship_size;
    int x_location;
    int y_location;
    int x_hit; /* 0 until the ship is hit */
    int y_hit;
    struct ship *next;
};

/* Reads one line into an array of `room` bytes, and asks again if it does not fit.
 * Returns false when the input has ended. */
static bool ask(const char *question, char *line, size_t room) {
    for (;;) {
        size_t length = 0;
        bool fits = true;
        int c;
        printf("%s ", question);
        fflush(stdout);
        while ((c = getchar()) != '\n' && c != EOF) {
            if (length == room - 1) fits = fits && isspace(c);
            else if (length > 0 || !isspace(c)) line[length++] = (char)c;
        }
        if (c == EOF && length == 0) return false;
        while (length > 0 && isspace((unsigned char)line[length - 1])) length--;
        line[length] = '\0';
        if (fits) return true;
        printf("Type at most %zu characters.\n", room - 1);
    }
}

/* Asks until the answer is a number from 1 to 10. */
static bool ask_number(const char *question, int *number) {
    char line[80], *rest;
    while (ask(question, line, sizeof line)) {
        long value = strtol(line, &rest, 10);
        if (*rest == '\0' && value >= 1 && value <= 10) {
            *number = (int)value;
            return true;
        }
        printf("Type a number from 1 to 10.\n");
    }
    return false;
}

static struct ship *ask_ship(void) {
    struct ship ship = {.x_hit = 0, .y_hit = 0, .next = NULL};
    if (!ask("Type:", ship.ship_type, sizeof ship.ship_type)) return NULL;
    if (!ask_number("Size:", &ship.ship_size)) return NULL;
    if (!ask_number("X:", &ship.x_location)) return NULL;
    if (!ask_number("Y:", &ship.y_location)) return NULL;
    struct ship *node = malloc(sizeof *node);
    if (node != NULL) *node = ship;
    return node;
}

static void append(struct ship **head, struct ship *ship) {
    struct ship **link = head;
    while (*link != NULL) {
        link = &(*link)->next;
    }
    *link = ship;
}

static void print_list(const struct ship *head) {
    printf("\nhead\n");
    const struct ship *ship = head;
    while (ship != NULL) {
        printf("-> [%s] size %d", ship->ship_type, ship->ship_size);
        printf(" at %d,%d", ship->x_location, ship->y_location);
        if (ship->x_hit != 0) {
            printf(", hit at %d,%d", ship->x_hit, ship->y_hit);
        }
        printf("\n");
        ship = ship->next;
    }
    printf("-> NULL\n");
}

static void free_list(struct ship **head) {
    while (*head != NULL) {
        struct ship *ship = *head;
        *head = ship->next;
        printf("Freeing %s\n", ship->ship_type);
        free(ship);
    }
}

int main(void) {
    struct ship *head = NULL;
    int count = 0;
    ask_number("How many ships?", &count);
    for (int i = 0; i < count; i++) {
        struct ship *ship = ask_ship();
        if (ship == NULL) break;
        append(&head, ship);
    }
    print_list(head);
    free_list(&head);
    print_list(head);
    return 0;
}
