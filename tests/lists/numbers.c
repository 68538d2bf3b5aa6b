/* A list of numbers, with a header of the same size as a node. It knows nothing of ships. */
#include <stdio.h>
#include <stdlib.h>

struct node {
    int data;
    struct node *next;
};

struct list {
    int count;
    struct node *first;
};

int main(void) {
    struct list *queue = calloc(1, sizeof *queue);
    struct node **end = &queue->first;
    int number;
    while (scanf("%d", &number) == 1 && number != 0) {
        struct node *node = malloc(sizeof(struct node));
        node->data = number;
        node->next = NULL;
        *end = node;
        end = &node->next;
        queue->count++;
    }
    printf("%d numbers\n", queue->count);
    return 0;
}
