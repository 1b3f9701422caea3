// Coloured primitives for the resources and structures that have no model yet.
#pragma once

#include "mesh.hpp"

namespace farwold {

/// A shape that fills an upright box, whose middle is `height` above the ground. In world units.
struct Placeholder {
    enum Shape { cube, sphere, cone } shape;
    double width;
    double tallness;
    double height;
    Floats color;
};

/// By the sprite and the colour of a resource's tile. One with no tile may have a sprite's name.
inline std::vector<Placeholder> placeholders_for(const World &world, fwl_kind kind,
                                                 uint32_t index) {
    constexpr uint32_t bark_color = 0x66523F;
    fwl_entry look = world.entry(kind, index);
    std::string_view sprite = look.name;
    auto link = sized<fwl_link>();
    for (uint32_t nth = 0;
         fwl_world_get_link(world.get(), kind, index, nth, &link, nullptr) == FWL_OK; nth++) {
        if (kind == FWL_KIND_RESOURCE && link.role == FWL_ROLE_TILE) {
            look = world.entry(FWL_KIND_TILE, link.index);
            sprite = look.text;
        }
    }
    const Floats color = linear_color(look.color);
    const Placeholder trunk{Placeholder::cube, 0.45, 6, 2, linear_color(bark_color)};
    if (kind == FWL_KIND_STRUCTURE) {
        return {{Placeholder::cube, 6, 5, 1.5, color}};
    }
    if (sprite == "tree" || sprite == "palm") {
        return {trunk, {Placeholder::sphere, 6, 6.5, 6.5, color}};
    }
    if (sprite == "conifer") {
        return {trunk, {Placeholder::cone, 4.6, 11, 7.3, color}};
    }
    const double size = sprite == "bush" || sprite == "boulder" || sprite == "ore" ? 1.7 : 0.6;
    return {{Placeholder::sphere, size, 0.8 * size, 0.2 * size, color}};
}

} // namespace farwold
