// The table of keys, continued: what a recipe puts on its terrain.
#include "recipe/keys.h"

#include "recipe/content.h"

static const char *const SPRITES[] = {
    "plain",    "grass",   "sand", "snow",    "gravel", "mud",    "water", "ice",     "liquid",
    "floor",    "plate",   "path", "rubble",  "moss",   "wall",   "glass", "cliff",   "door",
    "tree",     "conifer", "palm", "bush",    "fern",   "vine",   "reed",  "cactus",  "branch",
    "mushroom", "boulder", "ore",  "crystal", "vent",   "crate",  "shelf", "console", "machine",
    "barrel",   "bed",     "fire", "shaft",   "ladder", "debris", NULL};
// In the order of fwl_part_kind and fwl_arrangement.
static const char *const PARTS[] = {"rooms",   "huts",  "shell",  "template",
                                    "scatter", "decay", "crater", NULL};
static const char *const PATTERNS[] = {"random", "walls", "rows", "patches", NULL};
static const char *const PLACES[] = {"middle", "anywhere", NULL};
static const char *const ORIGINS[] = {"origin", "spawn", NULL};
static const char *const EVENT_KINDS[] = {"past", "downfall", "future", NULL};

#define SOME_WHOLE (FWL_TAKES_WHOLE | FWL_TAKES_RANGE)
#define SOME_NUMBER (FWL_TAKES_NUMBER | FWL_TAKES_RANGE)

// clang-format off
#define NAME_KEY(text) {"name", FWL_TAKES_TEXT, FWL_KEY_REQUIRED, .summary = (text)}
#define VARIANTS_KEY \
    {"variants", FWL_TAKES_WHOLE, .minimum = 1, .maximum = 65536, .fallback = "1", \
     .summary = "How many models the game has for it. Each feature draws one."}
#define FROM_KEY \
    {"from", FWL_TAKES_TEXT, .choices = ORIGINS, .fallback = "\"origin\"", \
     .summary = "What `at` is measured from."}
#define WEIGHT_KEY(text) \
    {"weight", FWL_TAKES_NUMBER, .minimum = 1e-6, .maximum = 1e9, .fallback = "1", .summary = (text)}
#define TILE_KEY(name, flags, text) {name, FWL_TAKES_TEXT, flags, .summary = (text)}

FWL_DEFINE_SECTION(tile, "tile",
    NAME_KEY("Unique among tiles."),
    {"solid", FWL_TAKES_BOOLEAN, .fallback = "false", .summary = "Whether it blocks walking."},
    {"sprite", FWL_TAKES_TEXT, FWL_KEY_COSMETIC, .choices = SPRITES, .summary = "How maps draw it close up."},
    FWL_LOOK_KEYS);

FWL_DEFINE_SECTION(tile_rule, "tile_rule",
    TILE_KEY("tile", FWL_KEY_REQUIRED, "The tile."),
    {"when", FWL_TAKES_EXPRESSION, .summary = "The first match wins. The last has no `when`."});

FWL_DEFINE_SECTION(overlay, "overlay",
    NAME_KEY("Unique among biomes and overlays."),
    {"when", FWL_TAKES_EXPRESSION, FWL_KEY_REQUIRED, .summary = "Where it lies. The first match wins."},
    {"height", FWL_TAKES_NUMBER | FWL_TAKES_EXPRESSION,
     .summary = "The new height, in final units; by default `height`, the one beneath."},
    FWL_GROUND_KEYS,
    FWL_LOOK_KEYS);

FWL_DEFINE_SECTION(amounts, "amounts",
    {NULL, FWL_TAKES_WHOLE, .minimum = 1, .maximum = 1e6, .summary = "How many of the item of that name."});

FWL_DEFINE_SECTION(craft, "craft",
    NAME_KEY("The item that it makes, which need not be in `items`."),
    {"needs", FWL_TAKES_OBJECT, FWL_KEY_REQUIRED, .section = &fwl_amounts_section, .summary = "What it uses up."},
    {"tools", FWL_TAKES_TEXTS, .summary = "Items that it needs and does not use up."},
    FWL_PROPERTIES_KEY);

FWL_DEFINE_SECTION(densities, "densities",
    {NULL, FWL_TAKES_NUMBER, .maximum = 1, .summary = "The density in the biome or overlay of that name. Elsewhere it is 0."});

FWL_DEFINE_SECTION(clump, "clump",
    {"radius", FWL_TAKES_WHOLE, FWL_KEY_REQUIRED, 1, 32, .summary = "Of the largest clump, in tiles."},
    {"fill", FWL_TAKES_NUMBER, .minimum = 0.01, .maximum = 1, .fallback = "0.5", .summary = "The share of a clump's tiles that is taken."});

FWL_DEFINE_SECTION(resource, "resource",
    NAME_KEY("Unique among biomes, resources and structures. It seeds the pattern and the ids."),
    {"density", FWL_TAKES_NUMBER | FWL_TAKES_OBJECT, FWL_KEY_REQUIRED, .maximum = 1, .section = &fwl_densities_section,
     .summary = "The share of dry, walkable tiles that hold one."},
    {"where", FWL_TAKES_EXPRESSION, .summary = "Clamped to 0 to 1, it multiplies the density."},
    {"spacing", FWL_TAKES_WHOLE, .minimum = 1, .maximum = 4096, .fallback = "1", .summary = "The least distance between two, in tiles."},
    {"clump", FWL_TAKES_OBJECT, .section = &fwl_clump_section, .summary = "Gathers it in clumps, in place of `spacing`."},
    TILE_KEY("tile", 0, "What shows in the `tile` channel; by default nothing."),
    {"yields", FWL_TAKES_OBJECT, .section = &fwl_amounts_section, .summary = "What taking one gives."},
    {"tools", FWL_TAKES_TEXTS, .summary = "Items needed to take one."},
    {"depth", SOME_NUMBER, .maximum = 1e6, .fallback = "0", .summary = "How far down it is buried."},
    {"levels", SOME_WHOLE, .maximum = FWL_MAX_LEVELS, .fallback = "0", .summary = "The first and last level that it is on. 0 is the surface."},
    {"scale", SOME_NUMBER, .maximum = 1e6, .fallback = "1", .summary = "For the game's model. Each feature draws one."},
    VARIANTS_KEY,
    FWL_LOOK_KEYS);

FWL_DEFINE_SECTION(loot_entry, "loot_entry",
    {"item", FWL_TAKES_TEXT, FWL_KEY_REQUIRED, .summary = "An item or a craft."},
    WEIGHT_KEY("Its chance against the other entries."),
    {"count", SOME_WHOLE, .minimum = 1, .maximum = 1e6, .fallback = "1", .summary = "How many a draw gives."});

FWL_DEFINE_SECTION(loot, "loot",
    NAME_KEY("Unique among loot tables."),
    {"rolls", SOME_WHOLE, .maximum = 64, .fallback = "1", .summary = "Draws per container."},
    {"entries", FWL_TAKES_LIST, FWL_KEY_REQUIRED, .section = &fwl_loot_entry_section, .summary = "At least one."});

FWL_DEFINE_SECTION(pairs, "pairs",
    {NULL, FWL_TAKES_TEXT, .summary = "The tile or loot table that goes with that character or tile."});

FWL_DEFINE_SECTION(part, "part",
    {"part", FWL_TAKES_TEXT, FWL_KEY_REQUIRED, .choices = PARTS, .summary = "The generator."},
    {"chance", FWL_TAKES_NUMBER, .maximum = 1, .fallback = "1", .summary = "The share of structures that have this part."},
    {"size", SOME_NUMBER, .minimum = 0.01, .maximum = 1, .fallback = "1", .summary = "The share of each of the structure's sides that it works in."},
    {"place", FWL_TAKES_TEXT, .choices = PLACES, .fallback = "\"middle\"", .summary = "Where in the structure that is."},
    TILE_KEY("wall", 0, "The tile for walls, or for a crater's rim."),
    TILE_KEY("floor", 0, "The tile for floors, or under a template."),
    TILE_KEY("door", 0, "The tile for doors; by default the floor."),
    TILE_KEY("path", 0, "The tile for corridors and paths; by default there are none."),
    TILE_KEY("tile", 0, "The tile that is scattered."),
    {"room", SOME_WHOLE, .minimum = 3, .maximum = FWL_MAX_STRUCTURE_SIDE, .fallback = "[4, 8]", .summary = "The sides of a room or hut, within its walls."},
    {"doors", SOME_WHOLE, .maximum = 16, .fallback = "[1, 2]", .summary = "How many lead outside."},
    {"omit", FWL_TAKES_NUMBER, .maximum = 1, .fallback = "0", .summary = "The share of outer rooms left out, for an irregular outline."},
    {"round", FWL_TAKES_NUMBER, .maximum = 1, .fallback = "0", .summary = "The share of huts that are round."},
    {"rings", SOME_WHOLE, .maximum = 8, .fallback = "0", .summary = "Inner walls of a shell."},
    {"count", SOME_WHOLE, .maximum = 1024, .summary = "How many huts, spokes of a shell, copies of a template, or scattered tiles."},
    {"amount", SOME_NUMBER, .maximum = 1, .summary = "The share of fitting tiles that is scattered on or decays."},
    {"pattern", FWL_TAKES_TEXT, .choices = PATTERNS, .summary = "Which tiles fit: any (the default for scatter), those along walls, aisles, or blotches (the default for decay)."},
    {"on", FWL_TAKES_TEXTS, .summary = "The tiles that are scattered on, by default bare ground; or that copies stand on, by default any."},
    {"into", FWL_TAKES_OBJECT, .section = &fwl_pairs_section, .summary = "What each tile decays into. Empty text is bare ground."},
    {"rows", FWL_TAKES_TEXTS, .summary = "A template's characters, north first. A space changes nothing."},
    {"key", FWL_TAKES_OBJECT, .section = &fwl_pairs_section, .summary = "The tile for each ASCII character of a template."},
    {"turn", FWL_TAKES_BOOLEAN, .fallback = "true", .summary = "Whether a template is turned and mirrored at random."},
    {"depth", SOME_NUMBER, .maximum = 1e6, .fallback = "0", .summary = "Of a crater. It stops at sea level."});

FWL_DEFINE_SECTION(structure, "structure",
    NAME_KEY("Unique among biomes, resources and structures. It seeds places, plans and ids."),
    {"size", SOME_WHOLE, FWL_KEY_REQUIRED, 3, FWL_MAX_STRUCTURE_SIDE, .summary = "Each side, in tiles. The outermost ring stays bare."},
    {"spacing", FWL_TAKES_WHOLE, .minimum = 4, .maximum = 1e9, .summary = "Each square of this side has one try at a site."},
    {"chance", FWL_TAKES_NUMBER, .maximum = 1, .fallback = "1", .summary = "The share of squares that try."},
    {"at", FWL_TAKES_POINT, .minimum = -1e11, .maximum = 1e11, .summary = "Pins the only one, in place of `spacing`."},
    FROM_KEY,
    {"where", FWL_TAKES_EXPRESSION, .summary = "Must hold on every tile of the site."},
    {"margin", FWL_TAKES_WHOLE, .maximum = 32, .fallback = "3", .summary = "Tiles all round over which the levelled ground eases back. Nothing else stands there."},
    {"parts", FWL_TAKES_LIST, FWL_KEY_REQUIRED, .section = &fwl_part_section, .summary = "Applied in order."},
    {"containers", FWL_TAKES_OBJECT, .section = &fwl_pairs_section, .summary = "The tiles that are containers, each with its loot table."},
    TILE_KEY("opening", 0, "What replaces a solid tile that cuts a room or a container off; by default the floor."),
    {"fragments", SOME_WHOLE, .maximum = FWL_MAX_FRAGMENTS, .fallback = "0", .summary = "How many fragments and bearings it holds."},
    VARIANTS_KEY,
    FWL_LOOK_KEYS);

FWL_DEFINE_SECTION(clearing, "clearing",
    {"radius", FWL_TAKES_NUMBER, FWL_KEY_REQUIRED, .maximum = 1e9, .summary = "In units."},
    {"at", FWL_TAKES_POINT, .minimum = -1e11, .maximum = 1e11, .fallback = "[0, 0]", .summary = "Its middle."},
    FROM_KEY);

FWL_DEFINE_SECTION(spawn, "spawn",
    {"where", FWL_TAKES_EXPRESSION, .summary = "What is safe. The spawn is always dry and walkable."},
    {"room", FWL_TAKES_WHOLE, .minimum = 1, .maximum = 32768, .fallback = "10000", .summary = "The least land that can be walked to from it, in tiles."});

FWL_DEFINE_SECTION(survey, "survey",
    {"radius", FWL_TAKES_NUMBER, .minimum = 1, .maximum = 65536, .fallback = "256", .summary = "The default for surveys and searches."},
    {"scarce", FWL_TAKES_NUMBER, .maximum = 1, .fallback = "0.0001", .summary = "A resource with fewer per tile is scarce."},
    {"abundant", FWL_TAKES_NUMBER, .maximum = 1, .fallback = "0.002", .summary = "A resource with as many per tile is abundant."});

FWL_DEFINE_SECTION(underground, "underground",
    {"entrance", FWL_TAKES_TEXT, FWL_KEY_REQUIRED, .summary = "The structure that has a shaft in its middle and a mine below."},
    {"levels", FWL_TAKES_WHOLE, FWL_KEY_REQUIRED, 1, FWL_MAX_LEVELS, .summary = "Of each mine."},
    {"radius", FWL_TAKES_WHOLE, .minimum = 16, .maximum = FWL_MAX_MINE_RADIUS, .fallback = "64", .summary = "How far a mine reaches from its entrance along each axis."},
    {"caves", SOME_WHOLE, .maximum = 60, .fallback = "[8, 14]", .summary = "Per level, besides those at the shafts."},
    {"tool", FWL_TAKES_TEXT, .summary = "An item needed to take anything down there."},
    TILE_KEY("rock", FWL_KEY_REQUIRED, "The solid tile that fills each level."),
    TILE_KEY("floor", FWL_KEY_REQUIRED, "The tile of tunnels and caves."),
    TILE_KEY("shaft", FWL_KEY_REQUIRED, "The tile that leads down."),
    TILE_KEY("ladder", FWL_KEY_REQUIRED, "The tile that leads up, under each shaft."),
    TILE_KEY("lit_floor", 0, "The floor around each ladder and shaft; by default the same."),
    {"light_radius", FWL_TAKES_NUMBER, .maximum = 64, .fallback = "3", .summary = "How far the lit floor reaches."});

#define NOTE_KEYS \
    {"text", FWL_TAKES_TEXT, FWL_KEY_REQUIRED, .summary = "With slots in braces."}, \
    {"in", FWL_TAKES_TEXTS, .summary = "The structures that it fits; by default all."}, \
    WEIGHT_KEY("Its chance against the others that fit.")

FWL_DEFINE_SECTION(fragment, "fragment", NOTE_KEYS);

FWL_DEFINE_SECTION(bearing, "bearing",
    NOTE_KEYS,
    {"to", FWL_TAKES_TEXT, FWL_KEY_REQUIRED, .summary = "The type of structure whose nearest it points to."});

FWL_DEFINE_SECTION(event, "event",
    NAME_KEY("Unique among events."),
    {"text", FWL_TAKES_TEXT, FWL_KEY_REQUIRED, .summary = "What happened, with slots in braces."},
    {"kind", FWL_TAKES_TEXT, .choices = EVENT_KINDS, .fallback = "\"past\"", .summary = "A flag for the game."},
    {"years", SOME_WHOLE, .maximum = 1e6, .fallback = "[1, 10]", .summary = "Since the event before."},
    {"next", FWL_TAKES_TEXTS, .summary = "The events that may follow. Each world takes one."},
    WEIGHT_KEY("Its chance against the others that could follow."),
    {"fragments", FWL_TAKES_LIST, FWL_KEY_REQUIRED, .section = &fwl_fragment_section, .summary = "At least one log or note that tells of it."});

FWL_DEFINE_SECTION(texts, "texts",
    {NULL, FWL_TAKES_TEXTS, .summary = "The choices for the slot of that name."});

FWL_DEFINE_SECTION(history, "history",
    {"words", FWL_TAKES_OBJECT, .section = &fwl_texts_section, .summary = "Slots for use in names, drawn afresh at each use."},
    {"names", FWL_TAKES_OBJECT, .section = &fwl_texts_section, .summary = "Slots for use in texts, drawn once per world."},
    {"year", SOME_WHOLE, .minimum = -1e9, .maximum = 1e9, .fallback = "1", .summary = "Of the first event."},
    {"events", FWL_TAKES_LIST, FWL_KEY_REQUIRED, .section = &fwl_event_section, .summary = "Every history starts with the first."},
    {"bearings", FWL_TAKES_LIST, .section = &fwl_bearing_section, .summary = "Notes that give the way to another structure."});
// clang-format on
