// Where a road can join a structure.
#include "layers/settlements/gates.h"

#include "layers/settlements/towns.h"

_Static_assert((int)FWL_MOST_MAIN_LANES <= (int)FWL_MOST_GATES, "Each main lane may end at one.");

uint32_t fwl_site_gates(fwl_context *context, const fwl_site *site,
                        fwl_gate gates[FWL_MOST_GATES]) {
    const fwl_town *town = site->type->is_settlement ? fwl_town_of(context, site) : NULL;
    uint32_t count = 0;
    for (uint32_t n = 0; town && n < town->point_count; n++) {
        const fwl_lane_point *point = &town->points[n];
        if (point->is_gate) {
            gates[count++] =
                (fwl_gate){(double)site->x + point->x, (double)site->y + point->y, point->height};
        }
    }
    // A pinned settlement may have no way out.
    if (count > 0) {
        return count;
    }
    const fwl_region tiles = site->footprint;
    const double x = (double)(tiles.west + tiles.east) / 2;
    const double y = (double)(tiles.south + tiles.north) / 2;
    gates[0] = (fwl_gate){(double)tiles.east, y, site->pad.height};
    gates[1] = (fwl_gate){x, (double)tiles.north, site->pad.height};
    gates[2] = (fwl_gate){(double)tiles.west, y, site->pad.height};
    gates[3] = (fwl_gate){x, (double)tiles.south, site->pad.height};
    return 4;
}
