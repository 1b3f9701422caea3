// A context's one cache. It holds patches of many kinds and sizes, by column and row, in pages that
// it reuses in the order of the CLOCK algorithm. It starts with few pages, and takes more only when
// something that it dropped is wanted again, so one traveller touches little of a server's budget.
#ifndef FWL_BASE_CACHE_H
#define FWL_BASE_CACHE_H

#include "base/memory.h"

enum { FWL_PAGE_BYTES = 1 << 15, FWL_TRANSIENT_PAGES = 48 };

/// How often the clock passes an unused patch before it is dropped, by what its bytes cost to make.
enum { FWL_CHEAP_PATCH = 1, FWL_USUAL_PATCH = 6, FWL_COSTLY_PATCH = 24 };

typedef struct fwl_cache {
    struct fwl_patch_cache *views; ///< A list.
    uint64_t place_bytes;          ///< What work at one place needs, summed over the kinds.
    struct fwl_patch_tag *tags;
    struct fwl_page *pages;
    unsigned char *memory;
    uint32_t set_count, page_count;
    uint64_t active_bytes; ///< It touches no more pages than hold these.
    uint32_t touched, hand, clock, kind_count, view_count;
    /// Set while a patch is made from so many others that they would push all the rest out. Those
    /// are transient: they take turns in a few pages, and in a few tags of each set.
    bool makes_transients;
    uint32_t turn;
    struct fwl_transient_page {
        uint32_t page, generation;
        bool is_taken;
    } transients[FWL_TRANSIENT_PAGES];
} fwl_cache;

/// One user's view of one kind of patch. Views of the same `name` share their patches.
typedef struct fwl_patch_cache {
    fwl_cache *cache;
    struct fwl_patch_cache *next;
    const char *name;
    uint32_t kind, patch_bytes;
    uint32_t chances; ///< Its owner may change it.
    /// The last patch fetched, whose page cannot be reused.
    struct {
        int64_t column, row;
        uint32_t variant, page;
        void *patch;
    } latest;
    /// The page that new patches go to, while it has that generation.
    struct {
        uint32_t page, generation, used_bytes;
    } open;
} fwl_patch_cache;

/// Work at one place needs up to `fewest` patches, so even the smallest cache has room for them.
void fwl_patch_cache_create(fwl_patch_cache *view, fwl_cache *cache, const char *name,
                            size_t patch_bytes, uint32_t fewest);

/// Takes the memory, after the views are made. With 0 bytes, it suits many places at once.
void fwl_cache_reserve(fwl_cache *cache, fwl_arena *arena, uint64_t bytes);

void *fwl_look_up_patch(fwl_patch_cache *view, uint32_t variant, int64_t column, int64_t row,
                        bool *is_new);

/// `variant` is a third part of the key, such as an octave.
/// @return The patch, valid until this view's next fetch. If `*is_new`, the caller must fill it.
static inline void *fwl_fetch_patch(fwl_patch_cache *view, uint32_t variant, int64_t column,
                                    int64_t row, bool *is_new) {
    *is_new = false;
    return view->latest.column == column && view->latest.row == row &&
                   view->latest.variant == variant && view->latest.patch
               ? view->latest.patch
               : fwl_look_up_patch(view, variant, column, row, is_new);
}

bool fwl_has_patch(const fwl_patch_cache *view, uint32_t variant, int64_t column, int64_t row);

void fwl_forget_all_patches(fwl_cache *cache);

/// For a view that shares its name with no other.
static inline void fwl_forget_patches(fwl_patch_cache *view) {
    view->kind = ++view->cache->kind_count;
    view->latest.patch = NULL;
}

#endif
