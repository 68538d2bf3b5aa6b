/* Reports every block, and every pointer to one. The probe is built without the sanitizer's checks,
 * so it may read whole frames of the stack. It only ever reads what it knows to be there. */

#include <signal.h>
#ifdef __APPLE__
#include <mach-o/getsect.h>
#include <mach-o/ldsyms.h>
#else
/* The linker defines these. */
extern char __executable_start[], __data_start[], _end[];
#endif

#define MOST_BYTES_SHOWN 4096
#define MOST_STACK_SEARCHED (1 << 20)
/* A function that calls itself without end leaves countless pointers, and the heads are at the top. */
#define STACK_SEARCHED_IN_A_RECURSION 8192

struct range {
    uintptr_t start;
    uintptr_t end;
};

static bool is_within(uintptr_t address, struct range range) {
    return address >= range.start && address < range.end;
}

/* The program's global variables, and with `and_constants` its string literals too. */
static struct range globals(bool and_constants) {
#ifdef __APPLE__
    unsigned long size = 0;
    uintptr_t data = (uintptr_t)getsegmentdata(&_mh_execute_header, "__DATA", &size);
    struct range range = {and_constants ? (uintptr_t)&_mh_execute_header : data, data + size};
#else
    char *start = and_constants ? __executable_start : __data_start;
    struct range range = {(uintptr_t)start, (uintptr_t)_end};
#endif
    return range;
}

static uintptr_t word_at(uintptr_t address) {
    return *(const volatile uintptr_t *)address;
}

/* The frame of the fake stack that holds an address, if its function is still running. */
static struct range fake_frame(uintptr_t address) {
    void *stack = __asan_get_current_fake_stack();
    void *start = NULL;
    void *end = NULL;
    if (stack != NULL) __asan_addr_is_in_fake_stack(stack, (void *)address, &start, &end);
    struct range frame = {(uintptr_t)start, (uintptr_t)end};
    return frame;
}

struct variable {
    char name[64];
    struct range range;
};

static bool has_variable_near(uintptr_t near, uintptr_t address, struct variable *variable) {
    void *start = NULL;
    size_t size = 0;
    __asan_locate_address((void *)near, variable->name, sizeof variable->name, &start, &size);
    variable->range.start = (uintptr_t)start;
    variable->range.end = (uintptr_t)start + size;
    return variable->name[0] != '\0' && is_within(address, variable->range);
}

/* The sanitizer knows every global variable, and each local one whose address is ever taken. For a
 * global it may answer with the next one, if that begins within 64 bytes, so we also ask further back. */
static bool find_variable(uintptr_t address, struct variable *variable) {
    return has_variable_near(address, address, variable) ||
           (is_within(address, globals(true)) && has_variable_near(address - 63, address, variable));
}

static void write_bytes(uintptr_t start, size_t size) {
    for (size_t i = 0; i < size && i < MOST_BYTES_SHOWN; i++) {
        fprintf(reports, "%02x", ((const volatile unsigned char *)start)[i]);
    }
}

static void write_pointers_in(struct range range) {
    struct range heap = {heap_start, heap_end};
    struct range own_table = {(uintptr_t)blocks, (uintptr_t)(blocks + MOST_BLOCKS)};
    for (uintptr_t at = range.start; at + sizeof at <= range.end; at += sizeof at) {
        if (!is_within(word_at(at), heap) || is_within(at, own_table)) continue;
        if (at == (uintptr_t)&heap_start) continue;
        struct variable variable;
        const char *name = find_variable(at, &variable) ? variable.name : "";
        fprintf(reports, "pointer %zx %s\n", (size_t)word_at(at), name);
    }
}

static void write_pointers_in_fake_frames(struct range stack) {
    uintptr_t last_start = 0;
    for (uintptr_t at = stack.end; at >= stack.start + sizeof at; at -= sizeof at) {
        struct range frame = fake_frame(word_at(at - sizeof at));
        if (frame.start == 0 || frame.start == last_start) continue;
        last_start = frame.start;
        write_pointers_in(frame);
    }
}

/* The frames between the student's latest and our own. At a crash they are on a stack apart. */
static struct range stack_of_the_libraries(struct range students) {
    struct range range = {(uintptr_t)__builtin_frame_address(0), students.start};
    stack_t other;
    if (sigaltstack(NULL, &other) == 0 && (other.ss_flags & SS_ONSTACK)) {
        range.end = (uintptr_t)other.ss_sp + other.ss_size;
    }
    if (range.end - range.start > MOST_STACK_SEARCHED) range.end = range.start;
    return range;
}

/* A node's name may be a string literal, and a ring's dummy head may be a variable. */
static void write_variable_at(uintptr_t address, struct range stack) {
    bool may_be_one = is_within(address, globals(true)) || is_within(address, stack) ||
                      is_within(address, fake_frame(address));
    struct variable variable;
    if (!may_be_one || !find_variable(address, &variable)) return;
    fprintf(reports, "variable %zx ", (size_t)address);
    write_bytes(address, variable.range.end - address);
    fprintf(reports, " %s\n", variable.name);
}

static void write_block(const struct block *block, struct range stack) {
    fprintf(reports, "block %zx %zu %lu ", (size_t)block->start, block->size, block->number);
    if (block->is_freed) {
        fprintf(reports, "freed");
    } else {
        write_bytes(block->start, block->size);
    }
    fprintf(reports, "\n");

    /* The first of these calls is malloc itself, and the second is its caller. */
    void *calls[3];
    int thread;
    size_t count = __asan_get_alloc_stack((void *)block->start, calls, 3, &thread);
    for (size_t i = 1; i < count; i++) write_place("from", (char *)calls[i] + 1);
    if (block->is_freed) return;

    struct range shown = {block->start, block->start + block->size};
    if (block->size > MOST_BYTES_SHOWN) {
        struct range rest = {block->start + MOST_BYTES_SHOWN, shown.end};
        shown.end = rest.start;
        write_pointers_in(rest);
    }
    for (uintptr_t at = shown.start; at + sizeof at <= shown.end; at += sizeof at) {
        write_variable_at(word_at(at), stack);
    }
}

static void write_snapshot(void) {
    if (!is_live && watched_answer == 0) return;
    if (blocks_left_out > 0) {
        fprintf(reports, "too-many-blocks %d\n", MOST_BLOCKS);
        return;
    }
    struct calls calls = current_calls();
    struct range stack = {calls.stack_start, calls.stack_end};
    size_t most = calls.count < MOST_CALLS ? MOST_STACK_SEARCHED : STACK_SEARCHED_IN_A_RECURSION;
    if (stack.end - stack.start > most) stack.start = stack.end - most;
    for (int i = 0; i < block_count; i++) write_block(&blocks[i], stack);

    /* The outermost variables come first, because theirs are the best names for a list. */
    write_pointers_in(globals(false));
    write_pointers_in_fake_frames(stack);
    /* A function may keep its way to its fake frame in a register. This puts those on the stack. */
    __builtin_unwind_init();
    write_pointers_in_fake_frames(stack_of_the_libraries(stack));
    write_pointers_in(stack);
    fprintf(reports, "whole\n");
}
