// What the open-ended calls share: the caller's list, and the caller's say on going on.
#ifndef FWL_BASE_MONITOR_H
#define FWL_BASE_MONITOR_H

#include "base/assert.h"

#include <farwold/farwold.h>

#include <stdbool.h>
#include <string.h>

/// Counts an element, and writes it if it fits. `list` may be NULL. Any element but a number starts
/// with its size.
static inline void fwl_append(fwl_list *list, const void *element, size_t bytes) {
    if (!list || list->count++ >= list->capacity) {
        return;
    }
    // An older header's struct may be shorter, and a later one's longer.
    const size_t known = list->element_size < bytes ? list->element_size : bytes;
    unsigned char *target =
        (unsigned char *)list->elements + (list->count - 1) * list->element_size;
    memcpy(target, element, known);
    if (list->element_size != bytes) {
        memset(target + known, 0, list->element_size - known);
        memcpy(target, &list->element_size, sizeof list->element_size);
    }
}

typedef struct fwl_monitor {
    fwl_proceed *proceed; ///< May be NULL.
    void *user;
    /// The work in hand covers this stretch of the whole call's progress.
    double start, share;
    double reported;
    uint32_t ticks;
    bool is_cancelled;
} fwl_monitor;

static inline fwl_monitor fwl_start_monitor(fwl_proceed *proceed, void *user) {
    return (fwl_monitor){.proceed = proceed, .user = user, .share = 1};
}

/// Call before each block or cell. The progress that the caller sees never falls.
static inline bool fwl_poll(fwl_monitor *monitor, double progress) {
    enum { TICKS_PER_CALL = 64 };
    if (monitor->proceed && !monitor->is_cancelled && monitor->ticks++ % TICKS_PER_CALL == 0) {
        const double now = monitor->start + monitor->share * (progress < 1 ? progress : 1);
        monitor->reported = now > monitor->reported ? now : monitor->reported;
        monitor->is_cancelled =
            !monitor->proceed(monitor->user, monitor->reported < 1 ? monitor->reported : 1);
    }
    return !monitor->is_cancelled;
}

/// The same, for steps so costly that the caller is asked before each.
static inline bool fwl_poll_now(fwl_monitor *monitor, double progress) {
    monitor->ticks = 0;
    return fwl_poll(monitor, progress);
}

#endif
