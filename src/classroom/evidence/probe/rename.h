/* The only part of the probe that changes the program's memory, and only for the check of the list.
 *
 * BATTLESHIP_RENAME holds the number of an answer, and then the number of a block and an offset for
 * each of some names. Before that answer we turn the first letter of each name into an X. If the
 * program then prints the new names, it really uses those nodes. */

static void rename_nodes(unsigned long answer) {
    char *numbers = getenv("BATTLESHIP_RENAME");
    if (numbers == NULL || strtoul(numbers, &numbers, 10) != answer) return;
    for (;;) {
        unsigned long number = strtoul(numbers, &numbers, 10);
        unsigned long offset = strtoul(numbers, &numbers, 10);
        if (number == 0) return;
        for (int i = 0; i < block_count; i++) {
            const struct block *block = &blocks[i];
            if (block->number == number && !block->is_freed && offset < block->size) {
                ((char *)block->start)[offset] = 'X';
            }
        }
    }
}
