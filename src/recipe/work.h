// The work that a recipe asks for, estimated from the recipe alone. A step is about a nanosecond.
// The estimates decide which recipes are accepted, and nothing about their worlds.
#ifndef FWL_RECIPE_WORK_H
#define FWL_RECIPE_WORK_H

#define FWL_MOST_READING_WORK 1e9
#define FWL_MOST_SAMPLE_WORK 2e5
#define FWL_MOST_CHUNK_WORK 2.5e10
#define FWL_MOST_SURVEY_WORK 1e11

/// One step of a tape, in vectors of floats or in doubles.
#define FWL_FLOAT_STEP 0.5
#define FWL_DOUBLE_STEP 3.0

/// A slope needs the heights on four sides.
#define FWL_HEIGHTS_PER_SLOPE 5.0

/// The blend classifies whole tiles of its lattice, and so about this many windows at least.
#define FWL_WINDOWS_PER_BLOCK 8.0

/// A batch of one sample costs as much as this many samples of a full one.
#define FWL_LONE_SAMPLE 64.0

/// The steps that each thing takes.
typedef struct fwl_work {
    double biome;  ///< Choosing one sample's biome.
    double height; ///< One base height, once the biomes around it are known.
    double sample; ///< All the channels of one sample, within a block; on a ring, of one column.
    double window; ///< The biomes that one point blends; 0 with hard borders.
    double specks; ///< One tile that is drawn again to remove specks; 0 if they are kept.
    double shadow; ///< One tile of the lattice of rain shadows.
    double margin; ///< In units: how far round any square the layers read finished ground.
} fwl_work;

/// A sum that remembers its largest term, so that a refusal can say what to lower.
typedef struct fwl_cost {
    double total;
    double largest;
    const char *key; ///< Of the recipe, under which the largest term is.
    const char *advice;
} fwl_cost;

static inline void fwl_charge(fwl_cost *cost, double steps, const char *key, const char *advice) {
    cost->total += steps;
    if (steps > cost->largest) {
        *cost = (fwl_cost){cost->total, steps, key, advice};
    }
}

#endif
