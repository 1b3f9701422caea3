// The table of sprites, and what each form of sprite puts on each layer.
#include "render/sprites/sprite.h"

#include "render/sprites/painters.h"
#include "render/sprites/value_noise.h"

#include <string.h>

enum { FOOT = 27, COARSE_SALT = 1, FINE_SALT = 2 };

static const color SHADE = {0.004F, 0.008F, 0.025F};
static const sprite BARE_SOIL = {"", SPRITE_SOIL, 0.04F, 0, 1, NULL};

static const sprite SPRITES[] = {
    {"plain", SPRITE_PAVING, 0, 0, 1, NULL},
    {"grass", SPRITE_SOIL, 0.10F, 0, 1, paint_grass},
    {"sand", SPRITE_SOIL, 0.05F, 0, 1, paint_sand},
    {"snow", SPRITE_SOIL, 0.04F, 0, 1, paint_snow},
    {"gravel", SPRITE_SOIL, 0.10F, 0, 1, paint_gravel},
    {"mud", SPRITE_SOIL, 0.14F, 0, 1, paint_mud},
    {"water", SPRITE_WATER, 0.04F, 0, 1, paint_water},
    {"ice", SPRITE_SOIL, 0.05F, 0, 1, paint_ice},
    {"liquid", SPRITE_POOL, 0.14F, 0, 1, paint_liquid},
    {"floor", SPRITE_PAVING, 0.05F, 0, 1, paint_floor},
    {"plate", SPRITE_PAVING, 0.03F, 0, 1, paint_plate},
    {"path", SPRITE_SOIL, 0.09F, 0, 1, paint_path},
    {"rubble", SPRITE_SPILL, 0.16F, 0, 1, paint_rubble},
    {"moss", SPRITE_SPILL, 0.22F, 0, 1, paint_moss},
    {"wall", SPRITE_BLOCK, 0, 0, 1, paint_wall},
    {"glass", SPRITE_BLOCK, 0, 0, 1, paint_glass},
    {"cliff", SPRITE_BLOCK, 0, 0, 1, paint_cliff},
    {"door", SPRITE_DOOR, 0, 0, 1, paint_door},
    {"tree", SPRITE_PLANT, 0, 19, 1.5F, paint_tree},
    {"conifer", SPRITE_PLANT, 0, 15, 1.45F, paint_conifer},
    {"palm", SPRITE_PLANT, 0, 15, 1.55F, paint_palm},
    {"bush", SPRITE_PLANT, 0, 14, 1.3F, paint_bush},
    {"fern", SPRITE_PLANT, 0, 11, 1.35F, paint_fern},
    {"vine", SPRITE_PLANT, 0, 9, 1.35F, paint_vine},
    {"reed", SPRITE_PLANT, 0, 8, 1.25F, paint_reed},
    {"cactus", SPRITE_PLANT, 0, 10, 1.2F, paint_cactus},
    {"branch", SPRITE_PLANT, 0, 0, 1.15F, paint_branch},
    {"mushroom", SPRITE_PLANT, 0, 9, 1.1F, paint_mushroom},
    {"boulder", SPRITE_PLANT, 0, 15, 1.1F, paint_boulder},
    {"ore", SPRITE_PLANT, 0, 15, 1, paint_ore},
    {"crystal", SPRITE_PLANT, 0, 12, 1.15F, paint_crystal},
    {"vent", SPRITE_OBJECT, 0, 16, 1, paint_vent},
    {"crate", SPRITE_OBJECT, 0, 16, 1, paint_crate},
    {"shelf", SPRITE_OBJECT, 0, 16, 1, paint_shelf},
    {"console", SPRITE_OBJECT, 0, 16, 1, paint_console},
    {"machine", SPRITE_OBJECT, 0, 17, 1, paint_machine},
    {"barrel", SPRITE_OBJECT, 0, 13, 1, paint_barrel},
    {"bed", SPRITE_OBJECT, 0, 12, 1, paint_bed},
    {"fire", SPRITE_OBJECT, 0, 0, 1, paint_fire},
    {"shaft", SPRITE_OBJECT, 0, 0, 1, paint_shaft},
    {"ladder", SPRITE_OBJECT, 0, 10, 1, paint_ladder},
    {"debris", SPRITE_PLANT, 0, 0, 1.2F, paint_debris},
};

const sprite *sprite_named(const char *name) {
    for (size_t i = 0; i < sizeof SPRITES / sizeof *SPRITES; i++) {
        if (strcmp(name, SPRITES[i].name) == 0) {
            return &SPRITES[i];
        }
    }
    return &BARE_SOIL;
}

float sprite_mottle(const sprite *shape, int64_t x, int64_t y, float east, float north) {
    float coarse = value_noise(x, y, east + 0.5F, north + 0.5F, 1, COARSE_SALT);
    float fine = value_noise(x, y, east, north, 4, FINE_SALT);
    return 1 + shape->mottle * (0.7F * coarse + 0.6F * fine);
}

static void fill_ground(brush *pen, const sprite *shape) {
    const sprite_cell *cell = pen->cell;
    pixel_box box = brush_pixels(pen, 0, 0, TILE_UNITS, TILE_UNITS);
    pen->opacity = 1;
    for (int row = box.y; row < box.y + box.height; row++) {
        float north = (float)(1 - (row + 0.5 - cell->top) / cell->side);
        for (int column = box.x; column < box.x + box.width; column++) {
            float east = (float)((column + 0.5 - cell->left) / cell->side);
            pen->ink = color_scale(cell->tint, sprite_mottle(shape, cell->x, cell->y, east, north));
            brush_blend(pen, column, row, 1);
        }
    }
}

// The sun is in the north-west, as it is for hills.
static void cast_shadow(brush *pen, const sprite *shape) {
    const double slant = 9;
    pen->ink = SHADE;
    pen->opacity = 0.5F;
    if (shape->shadow > 0) {
        paint_glow(pen, TILE_MIDDLE + shape->shadow * 0.25, FOOT - 1, shape->shadow * 1.1,
                   shape->shadow * 0.6);
    }
    if (shape->form != SPRITE_BLOCK) {
        return;
    }
    pixel_box box = brush_pixels(pen, slant, slant, TILE_UNITS + slant, TILE_UNITS + slant);
    for (int row = box.y; row < box.y + box.height; row++) {
        for (int column = box.x; column < box.x + box.width; column++) {
            brush_blend(pen, column, row, shape->paint == paint_glass ? 0.5 : 1);
        }
    }
}

/// Moves, resizes and tints a plant a little, so that a wood does not look like an orchard.
static void vary(brush *pen, const sprite *shape, sprite_cell *cell) {
    double size = shape->size * brush_random(pen, 0.86, 1.12);
    pen->origin.x += pen->scale * (TILE_MIDDLE * (1 - size) + brush_random(pen, -3.5, 3.5));
    pen->origin.y += pen->scale * (FOOT * (1 - size) + brush_random(pen, -3, 2));
    pen->scale *= size;
    cell->tint = color_tone(cell->tint, brush_random(pen, -0.08, 0.08));
    cell->tint.r *= (float)brush_random(pen, 0.88, 1.12);
}

void sprite_paint(const paint_target *target, const sprite *shape, const sprite_cell *cell,
                  sprite_layer layer) {
    if (sprite_is_ground(shape) != (layer <= SPRITE_MARKINGS)) {
        return;
    }
    sprite_cell own = *cell;
    brush pen = {.target = target,
                 .cell = &own,
                 .origin = {cell->left, cell->top},
                 .scale = cell->side / TILE_UNITS};
    if (shape->form == SPRITE_PLANT && !cell->is_centred) {
        vary(&pen, shape, &own);
    }
    if (layer == SPRITE_FILL) {
        fill_ground(&pen, shape);
    } else if (layer == SPRITE_SHADOW) {
        cast_shadow(&pen, shape);
    } else if (shape->paint) {
        shape->paint(&pen);
    }
}
