/* Reports are lines of text between two marks. They go to descriptor 9, which is a copy of stderr
 * that the program does not know of. records.rs reads them, and describes each line. */

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define REPORT_DESCRIPTOR 9

static FILE *reports;

/* probe.rs sets these three, and says what each is for. */
static bool is_live;
static unsigned long watched_answer;
static bool stops_after_input;

static bool has_input_ended;

/* Returns false if it was not battleship that started the program. A Makefile may run it too. */
static bool open_reports(void) {
    /* With a buffer of its own, a report needs no malloc and so cannot change the heap. */
    static char buffer[4096];
    if (getenv("BATTLESHIP_PROBE") == NULL) return false;
    const char *watched = getenv("BATTLESHIP_WATCH");
    watched_answer = watched == NULL ? 0 : strtoul(watched, NULL, 10);
    is_live = getenv("BATTLESHIP_LIVE") != NULL;
    stops_after_input = getenv("BATTLESHIP_STOP") != NULL;
    reports = fdopen(REPORT_DESCRIPTOR, "w");
    return reports != NULL && setvbuf(reports, buffer, _IOFBF, sizeof buffer) == 0;
}

static void write_mark(FILE *to) {
    fprintf(to, "%cbattleship%c", 0, 0);
    fflush(to);
}

static void begin_report(const char *event) {
    write_mark(reports);
    fprintf(reports, "%s\n", event);
    if (has_input_ended) fprintf(reports, "input-ended\n");
}

static void end_report(void) {
    write_mark(reports);
}

/* Writes the place in the source from which a call was made, given the address that it returns to. */
static void write_place(const char *key, void *return_address) {
    char place[1024];
    __sanitizer_symbolize_pc(return_address, "%l\t%f\t%s", place, sizeof place);
    fprintf(reports, "%s %s\n", key, place);
}
