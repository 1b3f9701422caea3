// The process on Windows. Its manifest makes arguments, variables and paths UTF-8.
#define _CRT_RAND_S
#include "platform/process.h"

#include <windows.h>

#include <delayimp.h>
#include <fcntl.h>
#include <io.h>
#include <pthread.h>
#include <stdlib.h>

enum { STREAM_BUFFER_BYTES = 1 << 16, EXIT_UNREAD = 141 };
enum { MOST_STREAMS = 2048, MOST_DESCRIPTORS = 8192 };

/// Keeps MinGW from expanding the `*` of an expression into names of files.
int _dowildcard = 0;

static void (*_Atomic last_act)(void);
static SRWLOCK deferral = SRWLOCK_INIT;
static bool is_to_close[MOST_DESCRIPTORS]; ///< Under `deferral`.
static UINT earlier_code_page;

/// The console outlives the program.
static void restore_console(void) {
    fflush(stdout);
    fflush(stderr);
    SetConsoleOutputCP(earlier_code_page);
}

// The main thread may be writing. _dup2 waits for that write, and later ones go nowhere.
static void close_files(void) {
    const int nowhere = _open("NUL", _O_WRONLY | _O_BINARY);
    for (int descriptor = 0; nowhere >= 0 && descriptor < MOST_DESCRIPTORS; descriptor++) {
        if (is_to_close[descriptor]) {
            _dup2(nowhere, descriptor);
        }
    }
}

// The lock is never released, so the main thread can start or finish no other file.
static void clean_up_and_die(UINT status) {
    AcquireSRWLockExclusive(&deferral);
    if (last_act) {
        last_act();
    }
    close_files();
    SetConsoleOutputCP(earlier_code_page);
    TerminateProcess(GetCurrentProcess(), status);
}

// Ctrl-C, Ctrl-Break and the closing of the window come here, on a thread of their own.
static BOOL WINAPI handle_control(DWORD event) {
    (void)event;
    clean_up_and_die(STATUS_CONTROL_C_EXIT);
    return TRUE;
}

// A build may load libcurl only when it is first called. Without this, a failure is a crash.
static FARPROC WINAPI report_missing_library(unsigned event, DelayLoadInfo *missing) {
    (void)event;
    fprintf(stderr, "farwold: cannot load %s; keep the DLLs that came with farwold.exe beside it\n",
            missing->szDll);
    fflush(stderr);
    clean_up_and_die(EXIT_FAILURE);
    return NULL;
}

static void prepare_output(FILE *stream) {
    _setmode(_fileno(stream), _O_BINARY);
    // Unbuffered, a character would reach the console a byte at a time.
    setvbuf(stream, NULL, _IOFBF, STREAM_BUFFER_BYTES);
}

void start_process(void) {
    __pfnDliFailureHook2 = report_missing_library;
    if (GetACP() != CP_UTF8) {
        fputs("farwold: this needs Windows 10 version 1903 or later, for UTF-8\n", stderr);
        exit(1);
    }
    // Ctrl-Z ends typed input only in text mode.
    if (!is_terminal(stdin)) {
        _setmode(_fileno(stdin), _O_BINARY);
    }
    prepare_output(stdout);
    prepare_output(stderr);
    earlier_code_page = GetConsoleOutputCP();
    SetConsoleCtrlHandler(handle_control, TRUE);
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_console);
}

// _isatty would take NUL for one.
bool is_terminal(FILE *stream) {
    DWORD mode = 0;
    return GetConsoleMode((HANDLE)_get_osfhandle(_fileno(stream)), &mode);
}

// Windows has no line buffering.
void end_line(FILE *stream) {
    if (stream == stderr && is_terminal(stdout)) {
        fflush(stdout);
    }
    fputc('\n', stream);
    if (stream == stderr || (stream == stdout && is_terminal(stdout))) {
        fflush(stream);
    }
}

void stop_if_unread(void) {
    if (ferror(stdout) && GetFileType((HANDLE)_get_osfhandle(_fileno(stdout))) == FILE_TYPE_PIPE) {
        clean_up_and_die(EXIT_UNREAD);
    }
}

void on_interruption(void (*clean_up)(void)) {
    last_act = clean_up;
}

void defer_interruptions(void) {
    AcquireSRWLockExclusive(&deferral);
}

void allow_interruptions(void) {
    ReleaseSRWLockExclusive(&deferral);
}

void close_on_interruption(int descriptor, bool is_wanted) {
    if (descriptor >= 0 && descriptor < MOST_DESCRIPTORS) {
        is_to_close[descriptor] = is_wanted;
    }
}

uint32_t available_cores(void) {
    return (uint32_t)pthread_num_processors_np();
}

void allow_open_files(uint32_t count) {
    if (count > (uint32_t)_getmaxstdio()) {
        _setmaxstdio(count < MOST_STREAMS ? (int)count : MOST_STREAMS);
    }
}

bool random_bits(uint64_t *bits) {
    unsigned halves[2] = {0};
    const bool ok = rand_s(&halves[0]) == 0 && rand_s(&halves[1]) == 0;
    *bits = (uint64_t)halves[0] << 32 | halves[1];
    return ok;
}
