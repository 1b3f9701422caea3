// The program's streams, interruptions and resources, as each system has them.
#ifndef FARWOLD_PLATFORM_PROCESS_H
#define FARWOLD_PLATFORM_PROCESS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/// Call it first. The standard streams then pass bytes unchanged, and show UTF-8 on a terminal.
void start_process(void);

bool is_terminal(FILE *stream);

/// Writes a line break. On a terminal and on standard error, the line then shows.
void end_line(FILE *stream);

/// Ends the program in silence if a write has just failed because nothing reads the pipe.
void stop_if_unread(void);

/// Has `clean_up` run when Ctrl-C or the like ends the program. It may run in a signal handler.
void on_interruption(void (*clean_up)(void));

/// No clean-up runs between these two, nor on a thread that is started between them.
/// Call them from the main thread. They do not nest, and leave errno alone.
void defer_interruptions(void);
void allow_interruptions(void);

/// Sets whether an interruption closes a file before it ends the program. Windows keeps a removed
/// file's name until then, and Wine reports a program's end before it closes what is left.
/// Call it while interruptions are deferred, and clear it before closing the file yourself.
void close_on_interruption(int descriptor, bool is_wanted);

uint32_t available_cores(void);

/// Raises the limit on open files to `count`, or as near as it can.
void allow_open_files(uint32_t count);

/// @return false with errno set.
bool random_bits(uint64_t *bits);

#endif
