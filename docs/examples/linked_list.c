/* Asks for ships, keeps them in a linked list, prints the list and frees it.
 * Run it with: battleship debug linked_list.c   Its twin in Rust is beside it. */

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

/* Fills in a ship. Returns false if the input ends first. */
static bool ask_ship(struct ship *ship) {
    return ask("Type:", ship->ship_type, sizeof ship->ship_type) &&
           ask_number("Size:", &ship->ship_size) && ask_number("X:", &ship->x_location) &&
           ask_number("Y:", &ship->y_location);
}

static void append(struct ship **head, struct ship ship) {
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

static void print_fleet(const struct ship *head) {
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
        struct ship *first = *head;
        *head = first->next;
        printf("Freeing %s\n", first->ship_type);
        free(first);
    }
}

int main(void) {
    struct ship *head = NULL;
    int count = 0;
    ask_number("How many ships?", &count);
    for (int i = 0; i < count; i++) {
        struct ship ship = {0};
        if (!ask_ship(&ship)) break;
        append(&head, ship);
    }
    print_fleet(head);
    free_list(&head);
    print_fleet(head);
    return 0;
}
