// A set-associative table of tags, which point into pages. Reusing a page makes its tags stale.
#include "base/cache.h"

#include "base/assert.h"
#include "base/maths.h"

#include <string.h>

enum {
    WAYS = 8,
    TRANSIENT_WAYS = 2,
    PATCH_ALIGNMENT = 16,
    FEWEST_TAGS = 2048,
    BYTES_PER_TAG = 4096,
    /// A patch that was dropped too soon earns the cache this many times its size.
    GROWTH = 2,
    MOST_PAGES = 1 << 19,
    /// By default there is room for this many times what one place may need.
    USUAL_PLACES = 26,
    MOST_USUAL_BYTES = 192 << 20,
};

typedef struct fwl_patch_tag {
    int64_t column, row;
    uint32_t variant;
    uint32_t kind; ///< 0 while the tag is empty.
    uint32_t last_use;
    uint32_t page, generation;
    uint16_t start;
    bool is_transient;
} fwl_patch_tag;

typedef struct fwl_page {
    uint32_t generation;
    uint32_t chances; ///< How often the hand may yet pass it.
} fwl_page;

void fwl_patch_cache_create(fwl_patch_cache *view, fwl_cache *cache, const char *name,
                            size_t patch_bytes, uint32_t fewest) {
    FWL_ASSERT(patch_bytes <= FWL_PAGE_BYTES && !cache->memory);
    *view = (fwl_patch_cache){.cache = cache,
                              .next = cache->views,
                              .name = name,
                              .kind = ++cache->kind_count,
                              .patch_bytes = fwl_round_up((uint32_t)patch_bytes, PATCH_ALIGNMENT),
                              .chances = FWL_USUAL_PATCH,
                              .latest.page = UINT32_MAX,
                              .open.used_bytes = FWL_PAGE_BYTES};
    cache->views = view;
    cache->view_count++;
    for (const fwl_patch_cache *other = view->next; other; other = other->next) {
        if (strcmp(other->name, name) == 0) {
            view->kind = other->kind;
            return;
        }
    }
    cache->place_bytes += (uint64_t)fewest * FWL_PAGE_BYTES / (FWL_PAGE_BYTES / view->patch_bytes);
}

void fwl_cache_reserve(fwl_cache *cache, fwl_arena *arena, uint64_t bytes) {
    if (!cache->views) {
        return;
    }
    // Each view keeps one page from being reused, and a new patch may need one more.
    const uint64_t least = (cache->view_count + 1) * (uint64_t)FWL_PAGE_BYTES;
    cache->place_bytes = cache->place_bytes > least ? cache->place_bytes : least;
    const double usual = fwl_min(USUAL_PLACES * (double)cache->place_bytes, MOST_USUAL_BYTES);
    const double whole = fwl_max(bytes ? (double)bytes : usual, (double)cache->place_bytes);
    cache->page_count = (uint32_t)fwl_min(whole / FWL_PAGE_BYTES, MOST_PAGES);
    cache->active_bytes = cache->place_bytes;
    cache->set_count = (FEWEST_TAGS + cache->page_count * (FWL_PAGE_BYTES / BYTES_PER_TAG)) / WAYS;
    cache->tags = fwl_arena_take(arena, cache->set_count, WAYS * sizeof *cache->tags);
    cache->pages = fwl_arena_take(arena, cache->page_count, sizeof *cache->pages);
    cache->memory = fwl_arena_take_buffer(arena, cache->page_count, FWL_PAGE_BYTES);
}

static bool names(const fwl_patch_tag *tag, const fwl_patch_tag *key) {
    return tag->column == key->column && tag->row == key->row && tag->variant == key->variant &&
           tag->kind == key->kind;
}

static bool is_fresh(const fwl_cache *cache, const fwl_patch_tag *tag) {
    return tag->generation == cache->pages[tag->page].generation;
}

static fwl_patch_tag *older_tag(const fwl_cache *cache, fwl_patch_tag *a, fwl_patch_tag *b) {
    return !a || cache->clock - b->last_use > cache->clock - a->last_use ? b : a;
}

/// @return The patch's tag, or else the one that it should take.
static fwl_patch_tag *find_tag(const fwl_cache *cache, const fwl_patch_tag *key) {
    // Steps of these irrational fractions spread any rectangle evenly over the sets.
    const uint32_t place = (uint32_t)key->column * 0xC13FA9A9U + (uint32_t)key->row * 0x91E10DA5U +
                           (key->variant * 61 + key->kind) * 0x9E3779B9U;
    fwl_patch_tag *set = cache->tags + ((uint64_t)place * cache->set_count >> 32) * WAYS;
    for (fwl_patch_tag *tag = set; tag < set + WAYS; tag++) {
        if (names(tag, key)) {
            return tag;
        }
    }
    fwl_patch_tag *oldest = set;
    fwl_patch_tag *oldest_transient = NULL;
    uint32_t transients = 0;
    for (fwl_patch_tag *tag = set; tag < set + WAYS; tag++) {
        oldest = older_tag(cache, oldest, tag);
        if (tag->is_transient) {
            oldest_transient = older_tag(cache, oldest_transient, tag);
            transients++;
        }
    }
    return cache->makes_transients && transients >= TRANSIENT_WAYS ? oldest_transient : oldest;
}

bool fwl_has_patch(const fwl_patch_cache *view, uint32_t variant, int64_t column, int64_t row) {
    const fwl_patch_tag key = {column, row, variant, .kind = view->kind};
    const fwl_patch_tag *tag = find_tag(view->cache, &key);
    return names(tag, &key) && is_fresh(view->cache, tag);
}

static bool is_pinned(const fwl_cache *cache, uint32_t page) {
    const fwl_patch_cache *view = cache->views;
    while (view && view->latest.page != page) {
        view = view->next;
    }
    return view;
}

static uint32_t take_page(fwl_cache *cache) {
    const uint64_t active = cache->active_bytes / FWL_PAGE_BYTES;
    if (cache->touched < active && cache->touched < cache->page_count) {
        return cache->touched++;
    }
    for (;;) {
        cache->hand = (cache->hand + 1) % cache->touched;
        fwl_page *page = &cache->pages[cache->hand];
        if (page->chances == 0 && !is_pinned(cache, cache->hand)) {
            page->generation++;
            return cache->hand;
        }
        page->chances -= page->chances > 0;
    }
}

/// Takes back the page that it gave a round ago, so that the clock stands still.
static uint32_t take_transient_page(fwl_cache *cache) {
    const uint32_t round = fwl_min_u32(FWL_TRANSIENT_PAGES, cache->page_count / 2);
    cache->turn = (cache->turn + 1) % round;
    struct fwl_transient_page *own = &cache->transients[cache->turn];
    if (own->is_taken && own->generation == cache->pages[own->page].generation &&
        !is_pinned(cache, own->page)) {
        cache->pages[own->page].generation++;
    } else {
        cache->active_bytes += own->is_taken ? 0 : FWL_PAGE_BYTES;
        own->page = take_page(cache);
    }
    *own = (struct fwl_transient_page){own->page, cache->pages[own->page].generation, true};
    return own->page;
}

static void place_patch(fwl_patch_cache *view, fwl_patch_tag *tag) {
    fwl_cache *cache = view->cache;
    if (view->open.used_bytes + view->patch_bytes > FWL_PAGE_BYTES ||
        view->open.generation != cache->pages[view->open.page].generation) {
        view->open.page = cache->makes_transients ? take_transient_page(cache) : take_page(cache);
        view->open.generation = cache->pages[view->open.page].generation;
        view->open.used_bytes = 0;
    }
    tag->page = view->open.page;
    tag->generation = view->open.generation;
    tag->start = (uint16_t)view->open.used_bytes;
    tag->is_transient = cache->makes_transients;
    view->open.used_bytes += view->patch_bytes;
}

void *fwl_look_up_patch(fwl_patch_cache *view, uint32_t variant, int64_t column, int64_t row,
                        bool *is_new) {
    fwl_cache *cache = view->cache;
    const fwl_patch_tag key = {column, row, variant, .kind = view->kind};
    fwl_patch_tag *tag = find_tag(cache, &key);
    const bool is_known = names(tag, &key);
    *is_new = !is_known || !is_fresh(cache, tag);
    if (*is_new) {
        cache->active_bytes += is_known && !tag->is_transient ? GROWTH * view->patch_bytes : 0;
        *tag = key;
        place_patch(view, tag);
    }
    tag->last_use = ++cache->clock;
    cache->pages[tag->page].chances = view->chances;
    view->latest.column = column;
    view->latest.row = row;
    view->latest.variant = variant;
    view->latest.page = tag->page;
    return view->latest.patch = cache->memory + (size_t)tag->page * FWL_PAGE_BYTES + tag->start;
}

void fwl_forget_all_patches(fwl_cache *cache) {
    for (fwl_patch_cache *view = cache->views; view; view = view->next) {
        fwl_forget_patches(view);
        for (const fwl_patch_cache *other = cache->views; other != view; other = other->next) {
            view->kind = strcmp(other->name, view->name) == 0 ? other->kind : view->kind;
        }
    }
}
