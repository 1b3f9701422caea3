// Following rivers downstream, and ranking their reaches.
#include "following.h"

network rivers;

static size_t add_reach(const scene *opened, fwl_id id) {
    size_t slot = (id.high * 0x9E3779B97F4A7C15U + id.low) * 0xBF58476D1CE4E5B9U >> 48;
    for (; rivers.slots[slot]; slot = (slot + 1) % COUNT(rivers.slots)) {
        if (is_same_id(rivers.at[rivers.slots[slot] - 1].id, id)) {
            return rivers.slots[slot] - 1;
        }
    }
    assert_true(rivers.count < MOST_REACHES);
    reach *own = &rivers.at[rivers.count++];
    *own = (reach){.id = id, .next = SIZE_MAX, .order = 1};
    rivers.slots[slot] = (uint32_t)rivers.count;
    fwl_list list = list_for(own->points, sizeof *own->points, COUNT(own->points));
    fwl_feature feature = {.size = sizeof feature};
    fwl_error error;
    expect_ok(fwl_describe(opened->context, &id, &feature, &list, &error), &error);
    assert_int_equal(list.count, POINTS + 1);
    for (const fwl_detail *point = own->points + 1; point < own->points + POINTS; point++) {
        own->length += hypot(point->x - point[-1].x, point->y - point[-1].y);
    }
    return rivers.count - 1;
}

/// Sets each reach's Strahler order, and the longest way down to it, from the sources on.
static void rank_reaches(void) {
    for (size_t n = 0; n < rivers.count; n++) {
        for (reach *own = &rivers.at[n]; own->inflows == 0 && own->next != SIZE_MAX;) {
            reach *next = &rivers.at[own->next];
            own->inflows = UINT32_MAX;
            own->order += own->inflows_of_order > 1;
            next->inflows_of_order =
                own->order > next->order ? 1 : next->inflows_of_order + (own->order == next->order);
            next->order = own->order > next->order ? own->order : next->order;
            next->longest_above = fmax(next->longest_above, own->longest_above + own->length);
            next->inflows--;
            own = next;
        }
    }
}

void follow_rivers(const scene *opened, double x, double y, double side) {
    fwl_area area = area_of(FWL_KIND_RIVER, x, y, side, side);
    area.flags = FWL_AREA_ANCHORED;
    const features found = list_features(opened, area);
    rivers.count = 0;
    memset(rivers.slots, 0, sizeof rivers.slots);
    for (size_t n = 0; n < found.count; n++) {
        add_reach(opened, found.at[n].id);
    }
    free(found.at);
    for (reach *own = rivers.at; own < rivers.at + rivers.count; own++) {
        if (outlet_of(own)->index == FWL_OUTLET_RIVER) {
            own->next = add_reach(opened, outlet_of(own)->target);
            rivers.at[own->next].inflows++;
        }
    }
    rank_reaches();
}

ground ground_at(const scene *opened, const double *xy, uint32_t count) {
    ground found;
    const fwl_output outputs[] = {
        floats_for(find(opened, FWL_KIND_CHANNEL, "height"), found.height, count),
        floats_for(find(opened, FWL_KIND_CHANNEL, "water"), found.water, count),
        floats_for(find(opened, FWL_KIND_CHANNEL, "base_height"), found.base, count),
        floats_for(find(opened, FWL_KIND_CHANNEL, "flow"), found.flow, count)};
    const fwl_points points = {.size = sizeof points, .count = count, .xy = xy};
    fwl_error error;
    expect_ok(fwl_fill_points(opened->context, &points, outputs, COUNT(outputs), &error), &error);
    return found;
}

ground section_of(const scene *opened, const reach *own, const double *distances, uint32_t count) {
    const fwl_detail *middle = &own->points[POINTS / 2];
    const double east = middle[1].x - middle[-1].x;
    const double north = middle[1].y - middle[-1].y;
    double xy[2 * POINTS];
    for (size_t n = 0; n < 2 * (size_t)count; n++) {
        const double away =
            (n % 2 ? 1 : -1) * (middle->width / 2 + distances[n / 2]) / hypot(east, north);
        xy[2 * n] = middle->x - north * away;
        xy[2 * n + 1] = middle->y + east * away;
    }
    return ground_at(opened, xy, 2 * count);
}
