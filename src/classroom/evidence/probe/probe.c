/* The probe is linked into a student's program in C or C++, beside AddressSanitizer. It reports what
 * it sees there, and judges nothing: the Rust files in the folder above do that.
 *
 * Its parts are compiled as this one file, so that they can share names and still keep them all
 * static. They also call no function with a name that a student might give to one of their own,
 * such as `read`, because the linker would send our call there. */

#define _GNU_SOURCE
#define _DARWIN_C_SOURCE

#include "sanitizer.h"

#include "report.h"   /* How we talk to battleship. */
#include "calls.h"    /* Which of the student's functions are running. */
#include "blocks.h"   /* What malloc has given out. */
#include "snapshot.h" /* A report of those blocks, and of what points to them. */
#include "faults.h"   /* Crashes, and misuse of memory. */
#include "loops.h"    /* Loops that never end. */
#include "rename.h"   /* The proof that a program uses the list that we have found. */
#include "input.h"    /* The moments at which the program waits for an answer. */
#include "clock.h"    /* The same time and process ID in every run. */

static void report_the_end(void) {
    fflush(stdout);
    begin_report("end");
    write_snapshot();
    end_report();
}

/* The low number makes this run before the constructors of a C++ program's global objects. */
__attribute__((constructor(101))) static void start_probe(void) {
    /* With buffers of our own, the heap holds little but what the student has put there. */
    static char input_buffer[BUFSIZ];
    static char output_buffer[BUFSIZ];
    if (!open_reports()) return;
    setvbuf(stdin, input_buffer, _IOFBF, sizeof input_buffer);
    /* Someone who is watching must see each line as it ends, as they would without our pipe. */
    setvbuf(stdout, output_buffer, is_live ? _IOLBF : _IOFBF, sizeof output_buffer);
    atexit(report_the_end);
    watch_faults();
    watch_limits();
    __sanitizer_install_malloc_and_free_hooks(note_malloc, note_free);
}
