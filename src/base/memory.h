// An arena over the caller's allocator: it holds what dies together.
#ifndef FWL_BASE_MEMORY_H
#define FWL_BASE_MEMORY_H

#include <farwold/farwold.h>

#include <stdbool.h>
#include <stddef.h>

/// A cache line, and the widest vector.
#define FWL_ALIGNMENT 64

typedef struct fwl_arena_chunk fwl_arena_chunk;

typedef struct fwl_arena {
    fwl_allocator allocator;
    fwl_arena_chunk *chunks;
    unsigned char *free_start;
    size_t free_bytes;
    size_t next_chunk_bytes;
    bool exhausted; ///< Stays set after a refusal, so that a run of requests needs one check.
} fwl_arena;

/// `allocator` NULL means malloc and free.
fwl_arena fwl_arena_create(const fwl_allocator *allocator);

/// The arena may itself lie in memory that it owns.
void fwl_arena_destroy(fwl_arena *arena);

/// @return Zeroed memory for `count` elements, or NULL.
void *fwl_arena_take(fwl_arena *arena, size_t count, size_t element_bytes);

/// @return Memory aligned to FWL_ALIGNMENT and left untouched, so that pages never used stay free.
void *fwl_arena_take_buffer(fwl_arena *arena, size_t count, size_t element_bytes);

/// @return A zero-terminated copy, or NULL.
char *fwl_arena_copy_text(fwl_arena *arena, const char *text, size_t length);

#endif
