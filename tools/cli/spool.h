// Where a band in memory would hold few of an area's rows, each would drain the same land again. So
// the area is filled in tall pieces, which a temporary file turns back into rows.
#ifndef FARWOLD_CLI_SPOOL_H
#define FARWOLD_CLI_SPOOL_H

#include "cli/pipeline_job.h"

#include <stdio.h>

typedef struct spool {
    FILE *file; ///< NULL if the job needs none, or if there is no room for one.
    uint64_t rows;
} spool;

spool spool_open(const pipeline_job *job);

/// Takes the bands in order, and hands the job its rows once they are whole. `band` is then scratch
/// for `capacity` samples.
/// @return false to stop, having said why.
bool spool_band(const spool *own, const pipeline_job *job, const tile *band, uint64_t capacity);

#endif
