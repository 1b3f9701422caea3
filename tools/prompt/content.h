// The entries of what is laid on the ground, for a new recipe or an edited one.
#ifndef FARWOLD_PROMPT_CONTENT_H
#define FARWOLD_PROMPT_CONTENT_H

#include "prompt/sections.h"

enum { MOST_LAXITY = 3 };

/// In metres. Roads are hard to lay in a world that is taller.
enum { STEEP_TOP = 130 };

/// Whether the rule of a location needs the finished ground, so that only an overlay can have it.
bool needs_ground(const brief *plan, const location *where);

/// Whether ground is named that has no place, and so needs room beside what has one.
bool has_country(const brief *plan);

/// Adds the condition that holds in a location. It uses the field `wander`. That of a `site` is for
/// a structure or a resource, and keeps well within.
void add_rule(text *into, const brief *plan, const location *where, bool of_site);

/// Adds an expression for how far within a location of the map, up to AT_MERIDIAN, a place is.
void add_depth_within(text *into, const brief *plan, location_kind at, bool of_site);

/// These add the fields `wander`, for rules, and `mottle`, for materials and formations.
void add_wander(sections *all, const brief *plan);
void add_mottle(sections *all, const brief *plan);

binding bind_formation(const brief *plan, const formation *each, double amplitude);

/// Whether a formation has a biome of its own. A canyon or a range has none in snow, nor a canyon
/// in ground that is to lie all over.
bool has_own_biome(const brief *plan, const formation *each);

/// Unless there is one of that name.
void add_tile(sections *all, const char *name, const char *sprite, const char *color,
              bool is_solid);

/// Adds the material, tile and plants of a biome or a formation.
void add_paint(sections *all, const brief *plan, const char *name, const piece *like,
               const char *color, const binding *bound);
void add_plants(sections *all, const brief *plan);

/// Under a name that starts with the biome's, so that it is new to an edited recipe.
void add_own_plant(sections *all, const brief *plan, const brief_biome *biome);

/// The name of a structure's entry. A second mention of it in a new world has its own.
void name_structure(const brief *plan, const mention *each, char name[NAME_BYTES]);

/// Adds the structures, roads, resources and caves that are asked for. Where a seed has no room for
/// the structures, a `laxity` of 1 lets them stand closer, 2 anywhere, and MOST_LAXITY gives up
/// their exact count.
void add_content(sections *all, const brief *plan, int laxity);

/// The same for one structure, resource or mention of caves.
void add_part_entries(sections *all, const brief *plan, const mention *each, int laxity);

/// `between` is a list of JSON strings.
void add_roads(sections *all, const brief *plan, const char *between);

/// The mention of a topic that is wanted, or if not `wanted`, ruled out; or NULL.
const mention *find_topic(const intent *asked, topic about, bool wanted);

#endif
