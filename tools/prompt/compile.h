// From a brief to the text of a recipe.
#ifndef FARWOLD_PROMPT_COMPILE_H
#define FARWOLD_PROMPT_COMPILE_H

#include "prompt/sections.h"

/// Factors that measuring a world finds, so that it comes out as its brief says. Each starts at 1.
typedef struct tuning {
    double relief;
    double sea;
    double weights[MOST_BIOMES]; ///< For the density of each overlay, or the weight of each biome.
    int laxity;                  ///< As add_content takes it. This and the next start at 0.
    int passes;
} tuning;

void compile_brief(const brief *plan, const tuning *tuned, const char *request, text *recipe);

/// The parts that follow the heading.
void compile_plane(const brief *plan, const tuning *tuned, text *recipe);
void compile_ring(const brief *plan, const tuning *tuned, text *recipe);

/// Adds a noise object from 0 to 1 that has the relief's form. `unit` is length_unit's.
void add_relief_noise(text *into, const relief *land, double unit);

/// Adds an expression from 0 to `height`, over the field NAME_relief.
void add_relief_expression(text *into, const char *name, const relief *land, double height);

/// Adds a midpoint noise object whose peaks are about `height`.
void add_midpoint(text *into, const relief *land, double height);

/// Adds the fields NAME_shapes, NAME_rough and NAME_edge, each on a line, with commas between.
/// `where` may be NULL.
void add_overlay_fields(text *into, const brief_biome *biome, double unit, double density,
                        const char *where);

/// Adds an expression for what the overlay adds to the height: `height` at its highest.
void add_overlay_rise(text *into, const brief_biome *biome, double unit, double height);

/// Adds the tile of the biome's ground, which has its name.
void add_ground_tile(text *into, const brief_biome *biome);

/// Adds a comment that describes the biome, and ends the line.
void add_description(text *into, const brief_biome *biome);

/// Starts the `strata` of a ring's biome, with its own ground over soil. The caller adds the rock.
void add_topsoil(text *into, const brief_biome *biome);
void add_topsoil_tile(sections *all, const brief_biome *biome);

#endif
