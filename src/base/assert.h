// Invariants. They are checked in builds that define FWL_ASSERTIONS, as the tests and the fuzzers
// do. Never assert on what a caller or a recipe gives: that gets an error.
#ifndef FWL_BASE_ASSERT_H
#define FWL_BASE_ASSERT_H

#ifdef FWL_ASSERTIONS
#undef NDEBUG
#include <assert.h>
#define FWL_ASSERT(condition) assert(condition)
#else
#define FWL_ASSERT(condition) ((void)sizeof(!(condition)))
#endif

#endif
