// Where a road can join a structure.
#include "layers/settlements/gates.h"

uint32_t fwl_site_gates(fwl_context *context, const fwl_site *site,
                        fwl_gate gates[FWL_MOST_GATES]) {
    (void)context;
    const fwl_region tiles = site->footprint;
    const double x = (double)(tiles.west + tiles.east) / 2;
    const double y = (double)(tiles.south + tiles.north) / 2;
    gates[0] = (fwl_gate){(double)tiles.east, y, site->pad.height};
    gates[1] = (fwl_gate){x, (double)tiles.north, site->pad.height};
    gates[2] = (fwl_gate){(double)tiles.west, y, site->pad.height};
    gates[3] = (fwl_gate){x, (double)tiles.south, site->pad.height};
    return 4;
}
