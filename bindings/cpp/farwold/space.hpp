// From the world's axes and units to an engine's, which is left-handed with Z up, as Unreal is.
// X is east and Y is south, so that seen from above the world looks like its map.
#pragma once

#include "world.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace farwold {

/// In the world: x east and y north, in world units.
struct Point {
    double x = 0;
    double y = 0;
};

/// In the engine's axes and units.
struct Vector {
    double x = 0;
    double y = 0;
    double z = 0;
};

struct Space {
    /// The place that lies at the engine's origin. It is subtracted before anything is scaled, so
    /// that the far reaches of a world are as precise as its middle.
    Point origin;
    double scale = 100; ///< Engine units in one world unit. Must be above 0.

    Vector to_engine(Point point, double height) const {
        return {(point.x - origin.x) * scale, (origin.y - point.y) * scale, height * scale};
    }

    Point to_world(Vector position) const {
        return {origin.x + position.x / scale, origin.y - position.y / scale};
    }

    /// The area between any two opposite corners.
    fwl_area area_between(Vector corner, Vector opposite) const {
        const Point a = to_world(corner);
        const Point b = to_world(opposite);
        auto area = sized<fwl_area>();
        area.x = std::min(a.x, b.x);
        area.y = std::min(a.y, b.y);
        area.width = std::abs(a.x - b.x);
        area.height = std::abs(a.y - b.y);
        return area;
    }
};

/// A feature as the engine needs it.
struct Placement {
    std::string id;   ///< 32 hexadecimal digits, as the command line prints them.
    const char *name; ///< Lives as long as the world.
    Vector position;  ///< Of its anchor: below the surface, if it is buried.
    double yaw;       ///< Degrees from +X towards +Y.
    double scale;
    uint32_t variant;
    Vector low; ///< The corners of its bounds, at the surface.
    Vector high;
    /// A model of a structure's template is mirrored along its X if the next is set, and then
    /// turned by this, as by `yaw`.
    double template_yaw;
    bool is_template_mirrored;
};

inline std::string id_text(fwl_id id) {
    char digits[33];
    std::snprintf(digits, sizeof digits, "%016llx%016llx", static_cast<unsigned long long>(id.high),
                  static_cast<unsigned long long>(id.low));
    return digits;
}

inline Placement place(const World &world, const Space &space, const fwl_feature &feature) {
    const double *bounds = feature.bounds;
    return {id_text(feature.id),
            world.entry(feature.kind, feature.index).name,
            space.to_engine({feature.x, feature.y}, feature.height - feature.depth),
            -feature.rotation,
            feature.scale,
            feature.variant,
            space.to_engine({bounds[0], bounds[1] + bounds[3]}, feature.height),
            space.to_engine({bounds[0] + bounds[2], bounds[1]}, feature.height),
            -feature.template_rotation,
            feature.template_mirrored != 0};
}

} // namespace farwold
