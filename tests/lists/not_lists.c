/* What the first answer chooses is no list of blocks, and must not be drawn as one. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct item {
    char name[12];
    struct item *next;
};

struct hook {
    struct hook *next;
};

struct coat {
    char name[16];
    struct hook hook;
};

struct tree {
    int key;
    struct tree *left, *right;
};

int main(void) {
    int choice = getchar();
    struct item *pool = NULL;
    struct coat *coats[3] = {NULL};
    struct tree *root = NULL;
    char *line = malloc(64);
    strcpy(line, "Hello");
    if (choice == 'p') pool = calloc(3, sizeof(struct item));
    for (int i = 0; i < 3; i++) {
        if (choice == 'p') {
            strcpy(pool[i].name, "Tug");
            pool[i].next = i < 2 ? &pool[i + 1] : NULL;
        } else if (choice == 'e') {
            coats[i] = malloc(sizeof(struct coat));
            strcpy(coats[i]->name, "Tug");
            coats[i]->hook.next = i > 0 ? &coats[i - 1]->hook : NULL;
        } else if (choice == 't') {
            struct tree *above = calloc(1, sizeof(struct tree));
            *(i % 2 ? &above->left : &above->right) = root;
            root = above;
        }
    }
    while (getchar() != EOF) continue;
    exit(0);
}
