// What the generators of parts share. None of them touches a layout's outermost ring.
#ifndef FWL_LAYERS_STRUCTURES_PARTS_DRAWING_H
#define FWL_LAYERS_STRUCTURES_PARTS_DRAWING_H

#include "layers/structures/site.h"

enum { FWL_LAYOUT_CELLS = FWL_MAX_STRUCTURE_SIDE * FWL_MAX_STRUCTURE_SIDE };

/// Cells run row by row from the footprint's south-west corner. FWL_NO_TILE is bare ground.
typedef struct fwl_layout {
    int32_t columns, rows;
    uint16_t tiles[FWL_LAYOUT_CELLS];
    uint16_t floors[FWL_LAYOUT_CELLS]; ///< What each tile stands on.
} fwl_layout;

typedef struct fwl_layout_scratch {
    uint16_t labels[FWL_LAYOUT_CELLS];
    uint16_t parents[FWL_LAYOUT_CELLS];
    uint32_t list[FWL_LAYOUT_CELLS];
    bool is_wet[FWL_LAYOUT_CELLS];
} fwl_layout_scratch;

typedef struct fwl_crater {
    int32_t x, y; ///< In the layout.
    double radius, depth;
} fwl_crater;

/// Cells of a layout, from x and y.
typedef struct fwl_box {
    int32_t x, y, columns, rows;
} fwl_box;

typedef struct fwl_drawing {
    const fwl_recipe *recipe;
    const fwl_site *site;
    const fwl_part *part;
    fwl_layout *layout;
    fwl_layout_scratch *scratch;
    fwl_box area;
    fwl_rng rng;
} fwl_drawing;

static inline bool fwl_box_holds(fwl_box box, int32_t x, int32_t y) {
    return x >= box.x && x < box.x + box.columns && y >= box.y && y < box.y + box.rows;
}

static inline int32_t fwl_cell_at(const fwl_drawing *drawing, int32_t x, int32_t y) {
    return y * drawing->layout->columns + x;
}

/// @return The way to one of the four cells beside another.
static inline int32_t fwl_step_to(const fwl_layout *layout, int32_t side) {
    return (side & 1 ? layout->columns : 1) * (side & 2 ? -1 : 1);
}

static inline bool fwl_is_solid_at(const fwl_drawing *drawing, int32_t cell) {
    FWL_ASSERT(cell >= 0 && cell < drawing->layout->columns * drawing->layout->rows);
    return fwl_is_solid(drawing->recipe, drawing->layout->tiles[cell]);
}

static inline void fwl_lay_tile(fwl_drawing *drawing, int32_t cell, uint16_t tile, uint16_t floor) {
    FWL_ASSERT(cell >= 0 && cell < drawing->layout->columns * drawing->layout->rows);
    drawing->layout->tiles[cell] = tile;
    drawing->layout->floors[cell] = floor;
}

/// @return NULL if the part does not apply to the tile.
static inline const fwl_tile_pair *fwl_change_of(const fwl_part *part, uint16_t tile) {
    for (uint32_t n = 0; n < part->pair_count; n++) {
        if (part->pairs[n].from == tile) {
            return &part->pairs[n];
        }
    }
    return NULL;
}

/// @return The loot table of a tile, or FWL_NOT_FOUND if it is no container here.
static inline uint32_t fwl_loot_table_of(const fwl_structure *structure, uint16_t tile) {
    for (uint32_t n = 0; n < structure->container_count; n++) {
        if (structure->containers[n].from == tile) {
            return structure->containers[n].to;
        }
    }
    return FWL_NOT_FOUND;
}

/// The radius of the largest circle about the area's middle cell.
static inline int32_t fwl_inner_radius(fwl_box area) {
    return ((area.columns < area.rows ? area.columns : area.rows) - 1) / 2;
}

/// The added term keeps single cells from sticking out along the axes.
static inline bool fwl_is_in_disc(int32_t x, int32_t y, int32_t radius) {
    return x * x + y * y <= radius * radius + radius;
}

/// Whether a cell is on the disc's edge, which is thick enough to stop diagonal moves.
static inline bool fwl_is_on_circle(int32_t x, int32_t y, int32_t radius) {
    return fwl_is_in_disc(x, y, radius) &&
           !fwl_is_in_disc(x < 0 ? x - 1 : x + 1, y < 0 ? y - 1 : y + 1, radius);
}

/// Walks from 0, 0 towards `to_x`, `to_y` and on past it, never diagonally.
typedef struct fwl_stepper {
    int32_t to_x, to_y;
    int32_t x, y;
} fwl_stepper;

static inline void fwl_advance_stepper(fwl_stepper *ray) {
    const int32_t east = ray->to_x < 0 ? -1 : 1;
    const int32_t north = ray->to_y < 0 ? -1 : 1;
    if ((2 * ray->x * east + 1) * ray->to_y * north < (2 * ray->y * north + 1) * ray->to_x * east) {
        ray->x += east;
    } else {
        ray->y += north;
    }
}

void fwl_draw_rooms(fwl_drawing *drawing);
void fwl_draw_huts(fwl_drawing *drawing);
void fwl_draw_shell(fwl_drawing *drawing);
void fwl_draw_template(fwl_drawing *drawing);
/// For scatter and decay.
void fwl_draw_changes(fwl_drawing *drawing);

/// On a ring, in place of rooms.
void fwl_draw_storeys(fwl_drawing *drawing);

/// On a ring, whether a cell is solid, or stands on one that is.
bool fwl_is_held_up(const fwl_drawing *drawing, int32_t cell);

/// On a ring, clears what decay has cut off from the ground.
void fwl_drop_loose_tiles(fwl_drawing *drawing);

/// Rolls as fwl_draw_template does, and gives the orientation as fwl_main_orientation does.
/// @return false unless the part draws one copy in the middle.
bool fwl_roll_middle_template(fwl_drawing *drawing, uint32_t *orientation);

fwl_crater fwl_roll_crater(fwl_drawing *drawing);
void fwl_draw_crater(fwl_drawing *drawing);

/// Opens the fewest solid tiles that it can, until every container, and every tile that is not
/// solid, can be walked to. `shaft` counts as a container unless that cell is 0. Of what stands in
/// the scratch's wet cells, only containers stay.
void fwl_open_access(fwl_drawing *drawing, const fwl_structure *structure, int32_t shaft);

#endif
