// The function that paints each sprite.
#ifndef FARWOLD_RENDER_SPRITES_PAINTERS_H
#define FARWOLD_RENDER_SPRITES_PAINTERS_H

#include "render/sprites/brush.h"

enum { WOOD_HEX = 0x76502F, STEEL_HEX = 0x6C7580, STONE_HEX = 0x77736F, DARKNESS_HEX = 0x0B0C10 };

/// A faceted stone, lit from the north-west.
void paint_stone(brush *pen, vec2 middle, double radius, color tint);

// Ground
void paint_grass(brush *pen);
void paint_sand(brush *pen);
void paint_snow(brush *pen);
void paint_gravel(brush *pen);
void paint_mud(brush *pen);
void paint_water(brush *pen);
void paint_ice(brush *pen);
void paint_liquid(brush *pen);
void paint_floor(brush *pen);
void paint_plate(brush *pen);
void paint_path(brush *pen);
void paint_rubble(brush *pen);
void paint_moss(brush *pen);

// Blocks and doors
void paint_wall(brush *pen);
void paint_glass(brush *pen);
void paint_cliff(brush *pen);
void paint_door(brush *pen);

// Plants
void paint_tree(brush *pen);
void paint_conifer(brush *pen);
void paint_palm(brush *pen);
void paint_bush(brush *pen);
void paint_fern(brush *pen);
void paint_vine(brush *pen);
void paint_reed(brush *pen);
void paint_cactus(brush *pen);
void paint_branch(brush *pen);
void paint_mushroom(brush *pen);

// Minerals
void paint_boulder(brush *pen);
void paint_ore(brush *pen);
void paint_crystal(brush *pen);
void paint_vent(brush *pen);

// Things that people made
void paint_crate(brush *pen);
void paint_shelf(brush *pen);
void paint_console(brush *pen);
void paint_machine(brush *pen);
void paint_barrel(brush *pen);
void paint_bed(brush *pen);
void paint_fire(brush *pen);
void paint_shaft(brush *pen);
void paint_ladder(brush *pen);
void paint_debris(brush *pen);

#endif
