// The floating-point mode. Game engines flush denormals, change rounding or trap exceptions, so
// each API call that computes sets the IEEE defaults and puts the caller's mode back.
#ifndef FWL_SIMD_FLOAT_MODE_H
#define FWL_SIMD_FLOAT_MODE_H

#include <farwold/farwold.h>

/// Runs `work(job)` with rounding to nearest, denormals kept and traps off. The call goes through a
/// pointer that the compiler cannot see through, so no arithmetic moves past a change of mode.
fwl_status fwl_run_in_standard_mode(fwl_status (*work)(void *job), void *job);

#endif
