// The process on POSIX.
#include "platform/process.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <unistd.h>

static const int FATAL_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
enum { FATAL_SIGNAL_COUNT = sizeof FATAL_SIGNALS / sizeof *FATAL_SIGNALS };

static void (*_Atomic last_act)(void);
static sigset_t usual_mask;

void start_process(void) {
    // A file-size limit then fails a write, which is reported and cleaned up like a full disk.
    signal(SIGXFSZ, SIG_IGN);
    // Whole lines keep the messages of programs that run side by side apart.
    setvbuf(stderr, NULL, _IOLBF, 0);
}

bool is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

void end_line(FILE *stream) {
    fputc('\n', stream);
}

// SIGPIPE has seen to it.
void stop_if_unread(void) {
}

static void clean_up_and_die(int number) {
    last_act();
    signal(number, SIG_DFL);
    raise(number);
}

void on_interruption(void (*clean_up)(void)) {
    last_act = clean_up;
    for (int i = 0; i < FATAL_SIGNAL_COUNT; i++) {
        struct sigaction action;
        // A signal that the caller ignores, as nohup does, stays ignored.
        if (sigaction(FATAL_SIGNALS[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            action.sa_handler = clean_up_and_die;
            sigaction(FATAL_SIGNALS[i], &action, NULL);
        }
    }
}

void defer_interruptions(void) {
    sigset_t fatal;
    sigemptyset(&fatal);
    for (int i = 0; i < FATAL_SIGNAL_COUNT; i++) {
        sigaddset(&fatal, FATAL_SIGNALS[i]);
    }
    pthread_sigmask(SIG_BLOCK, &fatal, &usual_mask);
}

void allow_interruptions(void) {
    pthread_sigmask(SIG_SETMASK, &usual_mask, NULL);
}

// A name goes at once, even while its file is open.
void close_on_interruption(int descriptor, bool is_wanted) {
    (void)descriptor;
    (void)is_wanted;
}

uint32_t available_cores(void) {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return (uint32_t)CPU_COUNT(&allowed);
    }
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (uint32_t)online : 1;
}

void allow_open_files(uint32_t count) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < count) {
        limit.rlim_cur = count < limit.rlim_max ? count : limit.rlim_max;
        (void)setrlimit(RLIMIT_NOFILE, &limit);
    }
}

bool random_bits(uint64_t *bits) {
    return getentropy(bits, sizeof *bits) == 0;
}
