// Which instruction sets this processor and its operating system can run.
#ifndef FWL_SIMD_CPU_H
#define FWL_SIMD_CPU_H

#include <stdint.h>

/// Under a hypervisor this takes tens of microseconds, so recipes keep the answer for their worlds.
/// @return A bit `1 << isa` for each usable fwl_isa.
uint32_t fwl_detect_isas(void);

#endif
