// The permutation table that a seed shuffles, and what each noise reads through it.
#ifndef FWL_NOISE_TABLES_H
#define FWL_NOISE_TABLES_H

#include "kernels/noise_types.h"

void fwl_shuffle_tables(uint64_t stream, fwl_noise_tables *tables);

#endif
