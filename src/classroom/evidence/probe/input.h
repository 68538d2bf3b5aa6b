/* Stands between the program and its input, and hands that over one line at a time. So we are called
 * just when the program needs another answer, in its own thread, with its lists at rest. */

#include <sys/uio.h>

static char unread[4096];
static size_t unread_start;
static size_t unread_end;
static bool is_within_a_line;
static unsigned long answers;

/* A mark in the program's output shows how much of it was printed before this moment. */
static void mark_the_output(void) {
    fflush(stdout);
    write_mark(stdout);
}

static void before_an_answer(void) {
    rename_nodes(++answers);
    mark_the_output();
    if (is_live || answers == watched_answer) {
        begin_report("wait");
        write_snapshot();
        end_report();
    }
}

/* The text is empty at the end of the input. */
static void after_an_answer(const char *text, size_t length) {
    restart_the_limit_on_time();
    if (!is_live) return;
    mark_the_output();
    begin_report("answer");
    fprintf(reports, "text ");
    write_bytes((uintptr_t)text, length);
    fprintf(reports, "\n");
    end_report();
}

static ssize_t read_for_the_program(void *cookie, char *buffer, size_t room) {
    (void)cookie;
    if (reports == NULL) return readv(0, &(struct iovec){buffer, room}, 1);
    if (!is_within_a_line && !has_input_ended) before_an_answer();
    if (unread_start == unread_end) {
        ssize_t count = readv(0, &(struct iovec){unread, sizeof unread}, 1);
        if (count == 0 && !has_input_ended) {
            has_input_ended = true;
            after_an_answer(buffer, 0);
        }
        if (count <= 0) return count;
        /* At a terminal, more can be typed after Ctrl-D. */
        has_input_ended = false;
        unread_start = 0;
        unread_end = (size_t)count;
    }
    size_t length = 0;
    is_within_a_line = true;
    while (is_within_a_line && length < room && unread_start < unread_end) {
        buffer[length] = unread[unread_start++];
        is_within_a_line = buffer[length++] != '\n';
    }
    after_an_answer(buffer, length);
    return (ssize_t)length;
}

#ifdef __APPLE__

static int read_for_the_program_on_macos(void *cookie, char *buffer, int room) {
    return (int)read_for_the_program(cookie, buffer, (size_t)room);
}

__attribute__((constructor)) static void replace_stdin(void) {
    stdin->_read = read_for_the_program_on_macos;
}

#else

static void replace_stdin(void) {
    cookie_io_functions_t functions = {.read = read_for_the_program};
    FILE *ours = fopencookie(NULL, "r", functions);
    if (ours == NULL) return;
    /* The program may call fileno or freopen on stdin, and those need these two fields. */
    ours->_fileno = 0;
    ours->_wide_data = stdin->_wide_data;
    stdin = ours;
}

/* The C++ library ties cin to stdin as it starts, and only this section runs before that. */
__attribute__((section(".preinit_array"), used)) static void (*const first)(void) = replace_stdin;

/* This is std::ios::sync_with_stdio, which would untie them again only to gain speed. */
bool _ZNSt8ios_base15sync_with_stdioEb(bool wanted);
__attribute__((weak)) bool _ZNSt8ios_base15sync_with_stdioEb(bool wanted) {
    (void)wanted;
    return true;
}

#endif
