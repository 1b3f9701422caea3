// Measuring each part of a request on the world itself.
#ifndef FARWOLD_PROMPT_CLAIMS_H
#define FARWOLD_PROMPT_CLAIMS_H

#include "prompt/brief.h"
#include "prompt/census.h"
#include "prompt/job.h"

/// One part, while it is measured.
typedef struct claim {
    const library *pieces;
    const brief *plan;
    census *taken;
    const mention *asked;
    text said, measured;
    bool is_met;
    const char *names; ///< Of the entries to count, with bars between; NULL for its piece's own.
    size_t found;      ///< Of a structure or a resource.
    double rise;       ///< A formation's height or depth.
    bool mask[CENSUS_SAMPLES]; ///< Where its thing was found.
} claim;

/// Adds a finding. The claim is met only if each one `holds`.
PRINTF_LIKE(3) void add_finding(claim *each, bool holds, const char *format, ...);

/// Each also sets the mask.
void measure_formation(claim *each);
void measure_content(claim *each);
void measure_rivers(claim *each);

/// Counts structures in the area, or else caves, or resources and blocks of ore, in a fixed set of
/// squares.
size_t count_named(const brief *plan, census *taken, topic about, const char *names);

/// Adds the samples whose heaviest material has the phrase in its name.
void mask_material(census *taken, const char *phrase, bool *mask);

/// Sets the mask to where a thing is, without judging it.
void mask_thing(const claim *each, const char *phrase, bool *mask);

/// Adds the mention to the job's parts, as met or missed.
/// @return Whether it is met.
bool check_part(prompt_job *job, const brief *plan, census *taken, const mention *asked);

/// Adds all the parts of a new world, and sets the job's area and viewpoint.
void check_parts(prompt_job *job, const brief *plan, census *taken);

/// `top` is the highest ground.
void choose_view(prompt_job *job, const brief *plan, const double area[4], double top);

#endif
