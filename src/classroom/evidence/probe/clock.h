/* Takes the place of the functions from which programs get a seed, so that BATTLESHIP_SEED alone
 * decides their random numbers. The clock still runs, since some programs wait for it to change, but
 * by a millisecond each time that it is read. */

#include <sys/time.h>
#include <time.h>

#define BILLION 1000000000ULL
#define TICK (BILLION / 1000)
#define A_DAY_IN_2025 1740000000ULL

/* A student's own function or variable of the same name takes the place of a weak one. */
#define WEAK __attribute__((weak))
/* Clang's sanitizer has weak ones for these two already, and the linker would choose those. */
#if defined(__clang__) && !defined(__APPLE__)
#define BEFORE_THE_SANITIZER
#else
#define BEFORE_THE_SANITIZER WEAK
#endif

static uint64_t nanoseconds_passed;

/* A number that depends on the seed and the purpose, and on nothing else. Programs mix the time with
 * the process ID, so the two must not rise in step. The mixing is that of SplitMix64. */
static uint64_t from_the_seed(uint64_t purpose) {
    const char *seed = getenv("BATTLESHIP_SEED");
    uint64_t number = seed == NULL ? 0 : strtoull(seed, NULL, 10);
    number = (number * 1000003 + purpose) * 0x9e3779b97f4a7c15;
    number = (number ^ (number >> 30)) * 0xbf58476d1ce4e5b9;
    number = (number ^ (number >> 27)) * 0x94d049bb133111eb;
    return number ^ (number >> 31);
}

static uint64_t nanoseconds_now(void) {
    nanoseconds_passed += TICK;
    return A_DAY_IN_2025 * BILLION + from_the_seed(1) % (BILLION * BILLION / 100) +
           nanoseconds_passed;
}

BEFORE_THE_SANITIZER time_t time(time_t *copy) {
    time_t now = (time_t)(nanoseconds_now() / BILLION);
    if (copy != NULL) *copy = now;
    return now;
}

BEFORE_THE_SANITIZER int clock_gettime(clockid_t which, struct timespec *result) {
    (void)which;
    uint64_t now = nanoseconds_now();
    result->tv_sec = (time_t)(now / BILLION);
    result->tv_nsec = (long)(now % BILLION);
    return 0;
}

WEAK int timespec_get(struct timespec *result, int base) {
    clock_gettime(CLOCK_REALTIME, result);
    return base;
}

WEAK int gettimeofday(struct timeval *restrict result, void *restrict zone) {
    (void)zone;
    uint64_t now = nanoseconds_now();
    result->tv_sec = (time_t)(now / BILLION);
    result->tv_usec = (suseconds_t)(now % BILLION / 1000);
    return 0;
}

WEAK clock_t clock(void) {
    nanoseconds_passed += TICK;
    return (clock_t)(from_the_seed(2) % 100000 + nanoseconds_passed / (BILLION / CLOCKS_PER_SEC));
}

/* Some programs sleep in order to get a new seed. */
unsigned sleep(unsigned seconds);
WEAK unsigned sleep(unsigned seconds) {
    struct timespec length = {(time_t)seconds, 0};
    nanoseconds_passed += seconds * BILLION;
    nanosleep(&length, NULL);
    return 0;
}

/* The ID is above any that a real process has, so a signal that is sent to it reaches nobody. */
pid_t getpid(void);
WEAK pid_t getpid(void) {
    return (pid_t)(5000000 + from_the_seed(3) % 1000000);
}

static unsigned next_random_number(void) {
    static uint64_t count;
    return (unsigned)from_the_seed(4 + count++);
}

/* These are std::random_device, in GCC's library and in Clang's. */
unsigned _ZNSt13random_device9_M_getvalEv(void *device);
WEAK unsigned _ZNSt13random_device9_M_getvalEv(void *device) {
    (void)device;
    return next_random_number();
}

unsigned _ZNSt3__113random_deviceclEv(void *device);
WEAK unsigned _ZNSt3__113random_deviceclEv(void *device) {
    (void)device;
    return next_random_number();
}
