// The shapes of resources, for the view and for exports.
#ifndef FARWOLD_RENDER_VIEW_MODELS_H
#define FARWOLD_RENDER_VIEW_MODELS_H

#include "render/color.h"
#include "render/view/vector.h"
#include "render/world.h"

enum { MOST_PARTS = 40 };

typedef enum surface_kind { SURFACE_FOLIAGE, SURFACE_BARK, SURFACE_STONE } surface_kind;

/// An ellipsoid, or an upright cone that may be cut short.
typedef struct model_part {
    vector centre;
    float radius; ///< A cone's is at its foot.
    float half_height;
    float taper; ///< The share of its radius that a cone loses on the way up; 0 for an ellipsoid.
    float grain; ///< The size of its leaves or bumps.
    surface_kind surface;
    uint32_t facets; ///< Seeds the planes that chip an ellipsoid; 0 for none.
    color tint;
} model_part;

typedef struct model_builder model_builder;

/// The shape that stands for a sprite.
typedef struct model {
    const char *sprite;
    float height; ///< With the radius, it bounds every part at a scale of 1.
    float radius;
    void (*build)(model_builder *builder);
} model;

/// A resource that stands on the ground.
typedef struct prop {
    vector foot;
    float scale;
    uint32_t seed;
    uint32_t resource;
    bool is_in_water;
    int16_t box[4]; ///< The left, top, right and bottom pixel that it may cover.
} prop;

typedef struct prop_style {
    const model *shape; ///< NULL for a sprite that does not stand up from the ground.
    color tint;
    uint32_t hex;
} prop_style;

/// Marks the place of a resource that has no shape.
extern const model MODEL_MOUND;

/// @return The tile that shows a resource, or UINT32_MAX.
uint32_t resource_tile(const fwl_world *world, uint32_t resource);

prop_style model_style(const fwl_world *world, uint32_t resource);

/// `detail` is the size below which shapes do not show. @return How many parts it wrote.
int model_parts(const prop_style *style, const prop *standing, float detail,
                model_part parts[MOST_PARTS]);

/// The same for its plainest shape, at a scale of 1 and with its foot at 0.
int model_plain_parts(const prop_style *style, model_part parts[MOST_PARTS]);

#endif
