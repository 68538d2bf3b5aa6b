/* Finds the calls of the student's own functions that have not yet returned. */

#include <stdint.h>
#include <unwind.h>

#define MOST_CALLS 40

/* The lowest and the highest address at which the student's code has been seen to run, by loops.h.
 * The linker keeps their files together, so no code of ours or of the libraries lies between the two. */
static uintptr_t lowest_code = UINTPTR_MAX;
static uintptr_t highest_code;

struct calls {
    void *return_addresses[MOST_CALLS]; /* The latest call comes first. */
    int count;
    /* The part of the stack that holds their local variables. Below it lie only the leavings of
     * functions that have returned, and an old pointer there must not count as a way to a node. */
    uintptr_t stack_start;
    uintptr_t stack_end;
    bool was_own;
};

static _Unwind_Reason_Code note_call(struct _Unwind_Context *frame, void *found) {
    struct calls *calls = found;
    uintptr_t address = _Unwind_GetIP(frame);
    bool is_own = address >= lowest_code && _Unwind_GetRegionStart(frame) <= highest_code;
    /* A frame's variables end where those of its caller begin. */
    if (calls->was_own) calls->stack_end = _Unwind_GetCFA(frame);
    if (is_own && calls->count == 0) calls->stack_start = _Unwind_GetCFA(frame);
    if (is_own && calls->count < MOST_CALLS) {
        calls->return_addresses[calls->count++] = (void *)address;
    }
    calls->was_own = is_own;
    return _URC_NO_REASON;
}

static struct calls current_calls(void) {
    struct calls calls = {{NULL}, 0, 0, 0, false};
    _Unwind_Backtrace(note_call, &calls);
    return calls;
}

static void write_calls(const char *key) {
    struct calls calls = current_calls();
    for (int i = 0; i < calls.count; i++) write_place(key, calls.return_addresses[i]);
}
