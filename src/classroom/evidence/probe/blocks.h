/* Keeps a table of the blocks that malloc has given out, in that order. A freed block stays in it
 * for as long as there is room, so that a link to one can be told from any other bad pointer. */

#include <stdatomic.h>

#define MOST_BLOCKS 2000

struct block {
    uintptr_t start;
    size_t size;
    unsigned long number; /* Unlike the address, this is the same in every run. */
    bool is_freed;
};

static struct block blocks[MOST_BLOCKS];
static int block_count;
static int freed_count;
static unsigned long blocks_left_out; /* Live ones for which there was no room. */

static unsigned long allocations;
static unsigned long frees;
static uintptr_t heap_start = UINTPTR_MAX;
static uintptr_t heap_end;

/* The program may have threads. */
static atomic_flag table_lock = ATOMIC_FLAG_INIT;

static void lock_table(void) {
    while (atomic_flag_test_and_set(&table_lock)) continue;
}

static void forget_freed_blocks(void) {
    int kept = 0;
    for (int i = 0; i < block_count; i++) {
        if (!blocks[i].is_freed) blocks[kept++] = blocks[i];
    }
    block_count = kept;
    freed_count = 0;
}

static void note_malloc(const volatile void *start, size_t size) {
    lock_table();
    struct block block = {(uintptr_t)start, size, ++allocations, false};
    if (block.start < heap_start) heap_start = block.start;
    if (block.start + size > heap_end) heap_end = block.start + size;
    if (block_count == MOST_BLOCKS && freed_count > 0) forget_freed_blocks();
    if (block_count == MOST_BLOCKS) {
        blocks_left_out++;
    } else {
        blocks[block_count++] = block;
    }
    atomic_flag_clear(&table_lock);
}

static void note_free(const volatile void *start) {
    lock_table();
    frees++;
    int i = block_count - 1;
    while (i >= 0 && (blocks[i].start != (uintptr_t)start || blocks[i].is_freed)) i--;
    if (i >= 0) {
        blocks[i].is_freed = true;
        freed_count++;
    } else if (blocks_left_out > 0) {
        blocks_left_out--;
    }
    atomic_flag_clear(&table_lock);
}
