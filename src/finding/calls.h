// What the open-ended calls share: the caller's list, and the caller's say on going on.
#ifndef FWL_FINDING_CALLS_H
#define FWL_FINDING_CALLS_H

#include <farwold/farwold.h>

#include <stdbool.h>
#include <string.h>

/// Counts an element, and writes it if it fits. `list` may be NULL. Any element but a number starts
/// with its size.
static inline void fwl_append(fwl_list *list, const void *element, size_t bytes) {
    if (!list || list->count++ >= list->capacity) {
        return;
    }
    unsigned char *target =
        (unsigned char *)list->elements + (list->count - 1) * list->element_size;
    memcpy(target, element, bytes);
    if (list->element_size > bytes) {
        memset(target + bytes, 0, list->element_size - bytes);
        memcpy(target, &list->element_size, sizeof list->element_size);
    }
}

typedef struct fwl_watch {
    fwl_proceed *proceed; ///< May be NULL.
    void *user;
    /// The work in hand covers this stretch of the whole call's progress.
    double start, share;
    double reported;
    uint32_t ticks;
    bool is_cancelled;
} fwl_watch;

static inline fwl_watch fwl_start_watch(fwl_proceed *proceed, void *user) {
    return (fwl_watch){.proceed = proceed, .user = user, .share = 1};
}

/// Call before each block or cell. The progress that the caller sees never falls.
static inline bool fwl_may_go_on(fwl_watch *watch, double progress) {
    enum { TICKS_PER_CALL = 64 };
    if (watch->proceed && !watch->is_cancelled && watch->ticks++ % TICKS_PER_CALL == 0) {
        const double now = watch->start + watch->share * (progress < 1 ? progress : 1);
        watch->reported = now > watch->reported ? now : watch->reported;
        watch->is_cancelled =
            !watch->proceed(watch->user, watch->reported < 1 ? watch->reported : 1);
    }
    return !watch->is_cancelled;
}

/// The same, for steps so costly that the caller is asked before each.
static inline bool fwl_ask_to_go_on(fwl_watch *watch, double progress) {
    watch->ticks = 0;
    return fwl_may_go_on(watch, progress);
}

#endif
