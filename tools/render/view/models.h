// The shapes of resources, buildings and bridges, for the view and for exports.
#ifndef FARWOLD_RENDER_VIEW_MODELS_H
#define FARWOLD_RENDER_VIEW_MODELS_H

#include "render/color.h"
#include "render/view/vector.h"
#include "render/world.h"

enum { MOST_PARTS = 40 };

typedef enum surface_kind { SURFACE_FOLIAGE, SURFACE_BARK, SURFACE_STONE } surface_kind;

/// A box whose ends and sides are upright, and whose top and bottom may slope along it.
typedef struct model_box {
    vector along;     ///< From its centre to the middle of one end.
    float half_width; ///< 0 for a part that is no box.
    float half_thickness;
} model_box;

/// An ellipsoid, or an upright cone that may be cut short, or a box within that cone's bounds.
typedef struct model_part {
    vector centre;
    float radius; ///< A cone's is at its foot.
    float half_height;
    /// The share of its radius that a cone loses on the way up, or a box of its width; 0 for an
    /// ellipsoid.
    float taper;
    float grain; ///< The size of its leaves or bumps.
    surface_kind surface;
    uint32_t facets; ///< Seeds the planes that chip an ellipsoid; 0 for none.
    color tint;
    model_box box;
} model_part;

typedef struct model_builder model_builder;

/// The shape that stands for a sprite.
typedef struct model {
    const char *sprite;
    float height; ///< With the radius, it bounds every part at a scale of 1.
    float radius; ///< Beyond the corners of its plan, if it has one.
    void (*build)(model_builder *builder);
} model;

/// A resource, a building or a span of a bridge.
typedef struct prop {
    vector foot;
    float scale;
    uint32_t seed;
    uint32_t style; ///< Among the scene's.
    float radius;   ///< With the height, it bounds every part.
    float height;
    model_box plan; ///< Of a building's floor or a span's deck, at a scale of 1.
    bool is_in_water;
    int16_t box[4]; ///< The left, top, right and bottom pixel that it may cover.
} prop;

/// Whether it is a building or a span, whose foot has its own height.
static inline bool is_built(const prop *standing) {
    return standing->plan.half_width > 0;
}

typedef struct prop_style {
    const model *shape; ///< NULL for a sprite that does not stand up from the ground.
    color tint;
    uint32_t hex;
} prop_style;

/// Marks the place of a resource that has no shape.
extern const model MODEL_MOUND;

/// These two are built to a prop's `plan`. A house has its door on the right of `along`.
extern const model MODEL_HOUSE;
extern const model MODEL_SPAN;

/// The span between two points of a road, measured from `x` and `y`.
prop span_prop(const fwl_detail ends[2], double x, double y);

/// @return The tile that shows a resource, or UINT32_MAX.
uint32_t resource_tile(const fwl_world *world, uint32_t resource);

prop_style model_style(const fwl_world *world, uint32_t resource);

/// `detail` is the size below which shapes do not show. @return How many parts it wrote.
int model_parts(const prop_style *style, const prop *standing, float detail,
                model_part parts[MOST_PARTS]);

/// The same for its plainest shape, at a scale of 1 and with its foot at 0.
int model_plain_parts(const prop_style *style, model_part parts[MOST_PARTS]);

#endif
