// Reading and pricing the circles, polygons and paths that a recipe places.
#include "layers/fields/primitives.h"

#include "base/maths.h"

#define PRIMITIVE_SAMPLE 10.0
#define PRIMITIVE_SEGMENT 8.0

/// A warp's default scale, over its amount. It bends an outline well, and seldom folds it.
#define SCALE_PER_PUSH 2.0

typedef struct primitive_keys {
    double radius, width, amount, scale, gain;
    uint32_t octaves;
} primitive_keys;

// clang-format off
static FWL_SECTION(OUTLINE_WARP, "outline_warp",
    {"amount", FWL_TAKES_NUMBER, FWL_KEY_REQUIRED, .maximum = FWL_MAX_WARP, FWL_INTO(primitive_keys, amount),
     .summary = "The longest push along each axis, in units. A typical one is a quarter of it."},
    {"scale", FWL_TAKES_NUMBER, .minimum = 1, .maximum = FWL_MAX_SCALE, FWL_INTO(primitive_keys, scale),
     .summary = "About the width of the largest bay or bend; by default twice the amount."},
    {"octaves", FWL_TAKES_WHOLE, .minimum = 1, .maximum = FWL_MAX_OCTAVES, .fallback = "5", FWL_INTO(primitive_keys, octaves),
     .summary = "How many sizes of bend, each half the last. Those under 1/32 unit are left out."},
    {"gain", FWL_TAKES_NUMBER, .maximum = 4, .fallback = "0.5", FWL_INTO(primitive_keys, gain),
     .summary = "Each octave's strength against the last's. Higher is rougher."});

#define ON_A_PLANE .topologies = FWL_PLANE, .refusal = FWL_FROM_ABOVE
#define IN_THE_WORLD .minimum = -FWL_MAX_COORDINATE, .maximum = FWL_MAX_COORDINATE
#define OUTLINE_WARP_KEY \
    {"warp", FWL_TAKES_NUMBER | FWL_TAKES_OBJECT, .maximum = FWL_MAX_WARP, .section = &OUTLINE_WARP, \
     .summary = "Roughens it, differently for each seed. A number is the `amount`."}

static FWL_SECTION(DISC, "disc",
    {"at", FWL_TAKES_POINT, IN_THE_WORLD, .fallback = "[0, 0]",
     .summary = "The centre."},
    {"radius", FWL_TAKES_NUMBER, FWL_KEY_REQUIRED, .maximum = FWL_MAX_COORDINATE, FWL_INTO(primitive_keys, radius),
     .summary = "With 0, the field is the distance to the centre."});

FWL_SECTION(fwl_circle_section, "circle",
    {"circle", FWL_TAKES_OBJECT, FWL_KEY_REQUIRED, .section = &DISC, ON_A_PLANE,
     .summary = "The field is the distance to its edge, and is negative inside."},
    OUTLINE_WARP_KEY);

FWL_SECTION(fwl_polygon_section, "polygon",
    {"polygon", FWL_TAKES_POINTS, FWL_KEY_REQUIRED, IN_THE_WORLD, ON_A_PLANE,
     .summary = "Three or more corners, either way round. The field is the distance to its edge, "
                "and is negative inside."},
    OUTLINE_WARP_KEY);

FWL_SECTION(fwl_path_section, "path",
    {"path", FWL_TAKES_POINTS, FWL_KEY_REQUIRED, IN_THE_WORLD, ON_A_PLANE,
     .summary = "Two or more points, which a smooth curve runs through. The field is the distance "
                "to the curve, less half the width."},
    {"width", FWL_TAKES_NUMBER, .maximum = FWL_MAX_COORDINATE, .fallback = "0", FWL_INTO(primitive_keys, width),
     .summary = "Of the strip in which the field is negative."},
    OUTLINE_WARP_KEY);

FWL_SECTION(fwl_along_section, "along",
    {"along", FWL_TAKES_TEXT, FWL_KEY_REQUIRED, ON_A_PLANE,
     .summary = "The name of a field that is a path. This one says how far along it the nearest "
                "place is: 0 at its start, and 1 at its end."});
// clang-format on

bool fwl_is_primitive(const fwl_json *object) {
    return fwl_member(object, "circle") || fwl_member(object, "polygon") ||
           fwl_member(object, "path");
}

/// On the lattice of positions, so that two points are either the same or well apart.
static fwl_vector read_drawn_point(const fwl_json *value) {
    const fwl_interval pair = fwl_range_of(value);
    return (fwl_vector){(double)fwl_to_fixed(pair.low) / FWL_UNIT,
                        (double)fwl_to_fixed(pair.high) / FWL_UNIT};
}

/// Measures them from the first, and leaves out any that repeats the one before.
/// @return How many are left.
static uint32_t read_drawn_points(const fwl_json *list, fwl_primitive *primitive,
                                  fwl_vector *points) {
    uint32_t count = 0;
    fwl_vector low = {0, 0};
    fwl_vector high = {0, 0};
    FWL_EACH(item, list) {
        const fwl_vector at = read_drawn_point(item);
        primitive->origin = count == 0 ? at : primitive->origin;
        points[count] = (fwl_vector){at.x - primitive->origin.x, at.y - primitive->origin.y};
        low = (fwl_vector){fwl_min(low.x, points[count].x), fwl_min(low.y, points[count].y)};
        high = (fwl_vector){fwl_max(high.x, points[count].x), fwl_max(high.y, points[count].y)};
        count += count == 0 || !fwl_is_same_vector(points[count], points[count - 1]);
    }
    primitive->size = fwl_max(high.x - low.x, high.y - low.y);
    return count;
}

static void read_polygon(fwl_builder *builder, const fwl_json *list, const fwl_vector *points,
                         uint32_t count, fwl_primitive *primitive) {
    count -= count > 1 && fwl_is_same_vector(points[0], points[count - 1]);
    if (count < 3) {
        fwl_reject(builder->reader, list,
                   "a polygon needs at least 3 different corners, and this has %u",
                   (unsigned)count);
        return;
    }
    fwl_polyline *line = &primitive->line;
    line->vertices = fwl_keep(builder, count + 1, sizeof *line->vertices);
    for (; line->vertices && line->count <= count; line->count++) {
        line->vertices[line->count].at = points[line->count % count];
    }
    primitive->is_closed = true;
}

static fwl_vector mirrored_in(fwl_vector end, fwl_vector point) {
    return (fwl_vector){2 * end.x - point.x, 2 * end.y - point.y};
}

/// `points` has room for one more at each end.
static void read_path(fwl_builder *builder, const fwl_json *list, fwl_vector *points,
                      uint32_t count, fwl_polyline *line) {
    if (count < 2) {
        fwl_reject(builder->reader, list,
                   "a path needs at least 2 different points, and this has %u", (unsigned)count);
        return;
    }
    const bool is_loop = count > 3 && fwl_is_same_vector(points[0], points[count - 1]);
    points[-1] = is_loop ? points[count - 2] : mirrored_in(points[0], points[1]);
    points[count] = is_loop ? points[1] : mirrored_in(points[count - 1], points[count - 2]);
    uint32_t segments = 0;
    for (uint32_t n = 1; n < count; n++) {
        segments += fwl_curve_segments(points[n - 1], points[n]);
    }
    line->vertices = fwl_keep(builder, segments + 1, sizeof *line->vertices);
    line->count = line->vertices != NULL; // The first is the origin.
    for (uint32_t n = 1; line->vertices && n < count; n++) {
        fwl_add_curve(line, points + n - 2);
    }
}

static void read_drawn_line(fwl_builder *builder, const fwl_json *object,
                            fwl_primitive *primitive) {
    const fwl_json *polygon = fwl_member(object, "polygon");
    const fwl_json *list = polygon ? polygon : fwl_member(object, "path");
    fwl_vector *room = fwl_arena_take(builder->reader->scratch, list->count + 2, sizeof *room);
    if (!room) {
        return;
    }
    const uint32_t count = read_drawn_points(list, primitive, room + 1);
    if (polygon) {
        read_polygon(builder, list, room + 1, count, primitive);
    } else {
        read_path(builder, list, room + 1, count, &primitive->line);
    }
    if (primitive->line.count > 0) {
        fwl_finish_polyline(&primitive->line);
    }
}

static void read_outline_warp(const fwl_json *value, fwl_primitive *primitive) {
    primitive_keys keys = {.amount = value->number};
    fwl_read_keys(&OUTLINE_WARP, value, &keys);
    const double scale = keys.scale > 0 ? keys.scale : fwl_max(SCALE_PER_PUSH * keys.amount, 1);
    while (scale / (1U << (keys.octaves - 1)) < FWL_MIN_SCALE) {
        keys.octaves--;
    }
    primitive->warp.basis = FWL_BASIS_PERLIN;
    fwl_plan_octaves(&primitive->warp, scale, keys.octaves, 2, keys.gain);
    primitive->warp_amount = (float)(keys.amount * FWL_UNIT);
}

void fwl_read_primitive(fwl_builder *builder, const fwl_json *object, fwl_primitive *primitive) {
    const fwl_json *circle = fwl_member(object, "circle");
    const fwl_json *at = fwl_member(circle, "at");
    const fwl_json *warp = fwl_member(object, "warp");
    primitive_keys keys = {0};
    if (circle) {
        fwl_read_keys(&DISC, circle, &keys);
        primitive->origin = at ? read_drawn_point(at) : (fwl_vector){0, 0};
    } else {
        fwl_read_keys(&fwl_path_section, object, &keys);
        read_drawn_line(builder, object, primitive);
    }
    primitive->radius = keys.radius + keys.width / 2;
    primitive->size += 2 * primitive->radius;
    primitive->depth = primitive->is_closed ? primitive->size / 2 : primitive->radius;
    if (warp) {
        read_outline_warp(warp, primitive);
    }
}

void fwl_read_along(fwl_builder *builder, const fwl_json *fields, const fwl_json *field) {
    fwl_recipe *recipe = builder->recipe;
    const fwl_json *name = fwl_member(field, "along");
    const uint32_t path = fwl_refer_among(builder, name, false, &recipe->scope.fields, "field");
    if (path == FWL_NOT_FOUND) {
        return;
    }
    if (!fwl_member(fwl_member(fields, name->text), "path")) {
        fwl_reject(builder->reader, name, "\"%s\" is not a path; name a field that has \"path\"",
                   name->text);
        return;
    }
    // With the path's stream, it is warped as the path is.
    recipe->fields[field->index].source = recipe->fields[path].source;
    recipe->fields[field->index].source.kind = FWL_FROM_ALONG;
}

/// A search seldom visits more than a few dozen segments, but in a tangle it can visit them all.
double fwl_price_primitive(const fwl_primitive *primitive) {
    return PRIMITIVE_SAMPLE + PRIMITIVE_SEGMENT * primitive->line.count;
}
