// The work that a recipe asks for, estimated from the recipe alone. A step is about a nanosecond.
// The estimates decide which recipes are accepted, and nothing about their worlds.
#ifndef FWL_RECIPE_WORK_H
#define FWL_RECIPE_WORK_H

#define FWL_MOST_READING_WORK 1e9
#define FWL_MOST_SAMPLE_WORK 2e5
#define FWL_MOST_CHUNK_WORK 2.5e10
#define FWL_MOST_SURVEY_WORK 1e11
#define FWL_MOST_SPAWN_WORK 2.5e10

/// The spawn is looked for on grids of this side, from this step up.
enum { FWL_SPAWN_GRID_SIDE = 32, FWL_FINEST_SPAWN_STEP = 16 };

/// A batch of one sample costs as much as this many samples of a full one.
#define FWL_LONE_SAMPLE 64.0

/// The steps that each thing takes.
typedef struct fwl_work {
    double biome;  ///< Choosing one sample's biome.
    double height; ///< One base height, once the biomes around it are known.
    double sample; ///< All the channels of one sample, within a block; on a ring, of one column.
    double window; ///< The biomes that one point blends; 0 with hard borders.
    double node;   ///< One node of the rivers; 0 without them.
} fwl_work;

#endif
