// An arena over the caller's allocator: it holds what dies together.
#include "base/memory.h"

#include "base/assert.h"

#include <stdlib.h>
#include <string.h>

// For AddressSanitizer, each piece gets a chunk of its own with its padding closed off. An overrun
// then shows, and a test's allocator can refuse any piece.
#ifdef FWL_GUARD_ARENAS
#include <sanitizer/asan_interface.h>
enum { FIRST_CHUNK_BYTES = 0 };
#else
#define ASAN_POISON_MEMORY_REGION(start, bytes) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, bytes) ((void)0)
enum { FIRST_CHUNK_BYTES = 4096 };
#endif

enum { LARGEST_SHARED_CHUNK_BYTES = 65536, PLAIN_ALIGNMENT = 8 };

struct fwl_arena_chunk {
    fwl_arena_chunk *next;
    size_t bytes;
};

static void *allocate_with_malloc(void *user, uint64_t bytes) {
    (void)user;
    return malloc((size_t)bytes);
}

static void release_with_free(void *user, void *memory, uint64_t bytes) {
    (void)user;
    (void)bytes;
    free(memory);
}

fwl_arena fwl_arena_create(const fwl_allocator *allocator) {
    const fwl_allocator standard = {allocate_with_malloc, release_with_free, NULL};
    return (fwl_arena){.allocator = allocator ? *allocator : standard,
                       .next_chunk_bytes = FIRST_CHUNK_BYTES};
}

void fwl_arena_destroy(fwl_arena *arena) {
    const fwl_allocator allocator = arena->allocator;
    fwl_arena_chunk *chunk = arena->chunks;
    while (chunk) {
        fwl_arena_chunk *next = chunk->next;
        ASAN_UNPOISON_MEMORY_REGION(chunk, chunk->bytes);
        allocator.release(allocator.user, chunk, chunk->bytes);
        chunk = next;
    }
}

static size_t padding_for(const unsigned char *address, size_t alignment) {
    return (size_t)(0 - (uintptr_t)address) & (alignment - 1);
}

static unsigned char *add_chunk(fwl_arena *arena, size_t usable_bytes) {
    const size_t bytes = sizeof(fwl_arena_chunk) + usable_bytes;
    fwl_arena_chunk *chunk = arena->allocator.allocate(arena->allocator.user, bytes);
    if (!chunk) {
        arena->exhausted = true;
        return NULL;
    }
    *chunk = (fwl_arena_chunk){arena->chunks, bytes};
    arena->chunks = chunk;
    return (unsigned char *)(chunk + 1);
}

static void *take(fwl_arena *arena, size_t count, size_t element_bytes, size_t alignment) {
    FWL_ASSERT(element_bytes > 0);
    if (arena->exhausted || count > SIZE_MAX / 2 / element_bytes) {
        arena->exhausted = true;
        return NULL;
    }
    const size_t bytes = count * element_bytes;
    const size_t worst = bytes + alignment;
    if (worst > arena->free_bytes && worst > arena->next_chunk_bytes) {
        unsigned char *own = add_chunk(arena, worst);
        if (!own) {
            return NULL;
        }
        unsigned char *memory = own + padding_for(own, alignment);
        ASAN_POISON_MEMORY_REGION(own, (size_t)(memory - own));
        ASAN_POISON_MEMORY_REGION(memory + bytes, alignment - (size_t)(memory - own));
        return memory;
    }
    if (worst > arena->free_bytes) {
        unsigned char *shared = add_chunk(arena, arena->next_chunk_bytes);
        if (!shared) {
            return NULL;
        }
        arena->free_start = shared;
        arena->free_bytes = arena->next_chunk_bytes;
        if (arena->next_chunk_bytes < LARGEST_SHARED_CHUNK_BYTES) {
            arena->next_chunk_bytes *= 2;
        }
    }
    const size_t padding = padding_for(arena->free_start, alignment);
    unsigned char *memory = arena->free_start + padding;
    arena->free_start = memory + bytes;
    arena->free_bytes -= padding + bytes;
    return memory;
}

void *fwl_arena_take(fwl_arena *arena, size_t count, size_t element_bytes) {
    void *memory = take(arena, count, element_bytes, PLAIN_ALIGNMENT);
    return memory ? memset(memory, 0, count * element_bytes) : NULL;
}

void *fwl_arena_take_buffer(fwl_arena *arena, size_t count, size_t element_bytes) {
    return take(arena, count, element_bytes, FWL_ALIGNMENT);
}

char *fwl_arena_copy_text(fwl_arena *arena, const char *text, size_t length) {
    char *copy = fwl_arena_take(arena, length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}
