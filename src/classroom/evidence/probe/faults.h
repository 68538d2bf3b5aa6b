/* Passes on what the sanitizer finds. It may be told to let the program go on after a fault, and
 * then only the first is reported in full, as the later ones may merely follow from it. */

#define MOST_FAULTS 100

int dup2(int from, int to);

static bool has_reported_fault;
static FILE *nowhere;
static struct sigaction sanitizers_action;

static void report_death(void) {
    fflush(stdout);
    begin_report("died");
    end_report();
}

static void die(void) {
    report_death();
    _Exit(1);
}

static void report_sanitizer_fault(const char *text) {
    /* A loop that frees the same node each time round would keep the sanitizer busy for ever. */
    static int count;
    if (++count > MOST_FAULTS) die();
    if (has_reported_fault) return;
    has_reported_fault = true;
    fflush(stdout);
    begin_report("sanitizer");
    fprintf(reports, "%s\n", text);
    /* The heap may be too damaged to read, so the most important part is sent first. */
    fflush(reports);
    write_snapshot();
    end_report();
}

/* That sanitizer calls this name at an index that is out of range, or a division by zero. */
void __ubsan_on_report(void);
void __ubsan_on_report(void) {
    if (has_reported_fault || reports == NULL) return;
    has_reported_fault = true;
    const char *kind, *message, *file;
    unsigned line, column;
    char *address;
    __ubsan_get_current_report_data(&kind, &message, &file, &line, &column, &address);
    fflush(stdout);
    begin_report("sanitizer");
    fprintf(reports, "ERROR: %s: %s\n", kind, message);
    write_calls("frame");
    write_snapshot();
    end_report();
    if (getenv("BATTLESHIP_STRICT") != NULL) die();
}

/* At a crash the sanitizer writes one line to stderr, wherever its reports have been sent. */
static void crash_quietly(int number, siginfo_t *details, void *context) {
    dup2(fileno(nowhere), 2);
    sanitizers_action.sa_sigaction(number, details, context);
}

static void watch_faults(void) {
    const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    __asan_set_error_report_callback(report_sanitizer_fault);
    __sanitizer_set_death_callback(report_death);

    /* The sanitizer would otherwise print its report among the program's own words. */
    nowhere = fopen("/dev/null", "w");
    if (nowhere == NULL) return;
    __sanitizer_set_report_fd((void *)(intptr_t)fileno(nowhere));
    sigaction(SIGSEGV, NULL, &sanitizers_action);
    if (!(sanitizers_action.sa_flags & SA_SIGINFO)) return;
    struct sigaction ours = sanitizers_action;
    ours.sa_sigaction = crash_quietly;
    for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++) sigaction(crashes[i], &ours, NULL);
}
