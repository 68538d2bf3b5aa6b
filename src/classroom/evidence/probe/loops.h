/* Stops a program that has reached a limit, and finds the loop that it was in.
 *
 * The compiler puts a call to us after every branch of the student's code, and we call each of those
 * a step. So we always stop a program in its own code, where no library is half way through changing
 * the heap. */

#include <sys/resource.h>

/* limits.rs tells the student of these three. The seconds are those of the processor, so a busy
 * machine does not use them up. */
#define MOST_SECONDS_BETWEEN_ANSWERS 1.0
#define MOST_LIVE_BLOCKS 1000000UL
#define MOST_LIVE_BYTES (1UL << 30)

#define STEPS_BETWEEN_CHECKS 1024
#define STEPS_AFTER_THE_INPUT 100000

/* How many steps we watch, once a limit is reached, to see which of them repeat. */
#define STEPS_TO_FIND_THE_LOOP 200000
#define MOST_PLACES_IN_A_LOOP 64

static unsigned long steps_since_answer;
static double seconds_at_answer;
static const char *volatile limit_reached;

/* The outermost function that still takes steps is the one with the loop. The others return. */
static uintptr_t loop_frame;
static void *loop_places[MOST_PLACES_IN_A_LOOP];
static int loop_place_count;
static int steps_since_limit;

static void stop_in_the_loop(void) {
    fflush(stdout);
    begin_report(limit_reached);
    write_calls("call");
    for (int i = 0; i < loop_place_count; i++) write_place("loop", loop_places[i]);
    write_snapshot();
    end_report();
    _Exit(1);
}

static void look_for_the_loop(void *place, uintptr_t frame) {
    steps_since_limit++;
    /* The stack grows downwards, so an outer function has a higher frame. */
    if (frame > loop_frame) {
        loop_frame = frame;
        loop_place_count = 0;
    }
    if (steps_since_limit > 2 * STEPS_TO_FIND_THE_LOOP) {
        /* It has gone into a function that it never comes back from, so we start again there. */
        loop_frame = 0;
        steps_since_limit = 0;
    }
    if (frame != loop_frame) return;
    if (steps_since_limit > STEPS_TO_FIND_THE_LOOP) stop_in_the_loop();
    for (int i = 0; i < loop_place_count; i++) {
        if (loop_places[i] == place) return;
    }
    if (loop_place_count < MOST_PLACES_IN_A_LOOP) loop_places[loop_place_count++] = place;
}

static double seconds_used(void) {
    struct rusage used;
    getrusage(RUSAGE_SELF, &used);
    return (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
}

static void restart_the_limit_on_time(void) {
    steps_since_answer = 0;
    seconds_at_answer = seconds_used();
}

static void check_limits(void) {
    steps_since_answer += STEPS_BETWEEN_CHECKS;
    if (stops_after_input && has_input_ended && steps_since_answer > STEPS_AFTER_THE_INPUT) {
        fflush(stdout);
        _Exit(0);
    }
    if (seconds_used() > seconds_at_answer + MOST_SECONDS_BETWEEN_ANSWERS) {
        limit_reached = "limit time";
    }
    if (allocations > frees + MOST_LIVE_BLOCKS ||
        __sanitizer_get_current_allocated_bytes() > MOST_LIVE_BYTES) {
        limit_reached = "limit memory";
    }
}

/* The option -fsanitize-coverage=trace-pc makes the compiler call this name. It runs millions of
 * times in a game, so an ordinary step calls nothing. */
void __sanitizer_cov_trace_pc(void);
void __sanitizer_cov_trace_pc(void) {
    static unsigned steps;
    void *place = __builtin_return_address(0);
    if ((uintptr_t)place < lowest_code) lowest_code = (uintptr_t)place;
    if ((uintptr_t)place > highest_code) highest_code = (uintptr_t)place;
    if (limit_reached != NULL) {
        look_for_the_loop(place, (uintptr_t)__builtin_frame_address(0));
    } else if (++steps % STEPS_BETWEEN_CHECKS == 0 && reports != NULL) {
        check_limits();
    }
}

/* battleship closes the program's stdout when it has printed too much, and the sandbox limits files. */
static void note_signal(int number) {
    if (limit_reached == NULL) limit_reached = number == SIGPIPE ? "limit output" : "limit file";
}

static void watch_limits(void) {
    struct sigaction action = {.sa_handler = note_signal};
    sigaction(SIGPIPE, &action, NULL);
    sigaction(SIGXFSZ, &action, NULL);
}
