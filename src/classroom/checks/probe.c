/* Linked into a student's C program, beside AddressSanitizer, to find its linked list.
 *
 * The list cannot be seen from outside. So when BATTLESHIP_PROBE is set, this feeds the program
 * its input, and stops once the ships are in. It then looks among the blocks that malloc has given
 * out for three that hold the ships' names and point to one another, and changes the first letter
 * of each name to X. If the next listing has the new names, the program really uses that chain. */

#define _POSIX_C_SOURCE 200809L
#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE

#include <ctype.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#define MOST_BLOCKS 4096
#define LARGEST_NODE 4096
#define SHIPS 3
/* A node may hold its name, point to it, or point to a ship that points to it. */
#define MOST_HOPS 2

/* These are the names in list.rs. */
static const char *const NAMES[SHIPS] = {"sloop", "ketch", "barge"};

struct block {
    char *start;
    size_t size;
    int ship;   /* Which ship it stands for, or -1. */
    char *name; /* Where that ship's name is. */
};

static struct block blocks[MOST_BLOCKS];
static int block_count;
static pthread_mutex_t blocks_lock = PTHREAD_MUTEX_INITIALIZER;
static char input[8192];
static int pipe_ends[2];

int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t),
                                              void (*)(const volatile void *));

static void note_malloc(const volatile void *start, size_t size) {
    pthread_mutex_lock(&blocks_lock);
    if (block_count < MOST_BLOCKS && size <= LARGEST_NODE) {
        struct block block = {(char *)start, size, -1, NULL};
        blocks[block_count++] = block;
    }
    pthread_mutex_unlock(&blocks_lock);
}

static void note_free(const volatile void *start) {
    pthread_mutex_lock(&blocks_lock);
    for (int i = 0; i < block_count; i++) {
        if (blocks[i].start == (const char *)start) blocks[i] = blocks[--block_count];
    }
    pthread_mutex_unlock(&blocks_lock);
}

/* The block whose address is stored at some offset in this one, or NULL. */
static struct block *pointed_to(const struct block *block, size_t offset) {
    if (offset + sizeof(char *) > block->size) return NULL;
    char *address = *(char **)(void *)(block->start + offset);
    for (int i = 0; i < block_count; i++) {
        if (blocks[i].start == address) return &blocks[i];
    }
    return NULL;
}

/* Looks for names exactly `hops` pointers away from a block, and notes them in `found`. */
static void find_names(const struct block *block, int hops, char *found[SHIPS]) {
    for (size_t offset = 0; hops > 0 && offset < block->size; offset += sizeof(char *)) {
        const struct block *other = pointed_to(block, offset);
        if (other != NULL) find_names(other, hops - 1, found);
    }
    for (size_t offset = 0; hops == 0 && offset < block->size; offset++) {
        for (int ship = 0; ship < SHIPS; ship++) {
            size_t length = 0;
            while (NAMES[ship][length] != '\0' && offset + length < block->size &&
                   tolower((unsigned char)block->start[offset + length]) == NAMES[ship][length]) {
                length++;
            }
            if (NAMES[ship][length] == '\0') found[ship] = block->start + offset;
        }
    }
}

/* A block stands for the ship whose name is nearest to it. An array, with several, stands for none. */
static void identify(struct block *block) {
    int count = 0;
    for (int hops = 0; hops <= MOST_HOPS && count == 0; hops++) {
        char *found[SHIPS] = {NULL, NULL, NULL};
        find_names(block, hops, found);
        for (int ship = 0; ship < SHIPS; ship++) {
            if (found[ship] == NULL) continue;
            count++;
            block->ship = ship;
            block->name = found[ship];
        }
    }
    if (count != 1) block->ship = -1;
}

static int are_different_ships(const struct block *one, const struct block *other) {
    return one->ship != -1 && other->ship != -1 && one->ship != other->ship;
}

static void rename_every_chain(void) {
    pthread_mutex_lock(&blocks_lock);
    for (int i = 0; i < block_count; i++) identify(&blocks[i]);
    for (int i = 0; i < block_count; i++) {
        struct block *first = &blocks[i];
        for (size_t link = 0; first->ship != -1 && link < first->size; link += sizeof(char *)) {
            struct block *second = pointed_to(first, link);
            struct block *third = second == NULL ? NULL : pointed_to(second, link);
            if (third != NULL && are_different_ships(first, second) &&
                are_different_ships(second, third) && are_different_ships(first, third)) {
                *first->name = *second->name = *third->name = 'X';
            }
        }
    }
    pthread_mutex_unlock(&blocks_lock);
}

/* Gives the program some input, and waits until it has taken all of that from the pipe. */
static void feed(const char *text, size_t length) {
    const struct timespec a_moment = {0, 1000000};
    int unread = 0;
    if (write(pipe_ends[1], text, length) < 0) return;
    while (ioctl(pipe_ends[0], FIONREAD, &unread) == 0 && unread > 0) nanosleep(&a_moment, NULL);
}

static void *feed_the_game(void *unused) {
    const char *fleet = strstr(input, "fleet\n");
    if (fleet != NULL) {
        feed(input, (size_t)(fleet - input));
        /* A program that has asked for two more lines has surely stored its last ship. */
        feed("fleet\n", 6);
        feed("fleet\n", 6);
        rename_every_chain();
        feed(fleet, strlen(fleet));
    }
    close(pipe_ends[1]);
    return unused;
}

__attribute__((constructor)) static void start_probe(void) {
    /* Output that is still in a buffer would be lost if the program crashed or had to be stopped. */
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (getenv("BATTLESHIP_PROBE") == NULL) return;
    size_t length = 0;
    ssize_t count;
    while ((count = read(0, input + length, sizeof input - 1 - length)) > 0) length += (size_t)count;
    pthread_t thread;
    if (pipe(pipe_ends) != 0 || dup2(pipe_ends[0], 0) < 0) return;
    __sanitizer_install_malloc_and_free_hooks(note_malloc, note_free);
    pthread_create(&thread, NULL, feed_the_game, NULL);
}
