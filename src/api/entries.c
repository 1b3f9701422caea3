// The public functions that list what a world has. They copy numbers and compute none.
#include "api/arguments.h"
#include "layers/structures/plan.h"
#include "pipeline/world.h"

#include <string.h>

static fwl_status check_kind(const fwl_world *world, fwl_kind kind, fwl_error *error) {
    if (!world) {
        return fwl_fail_null(error, "the world");
    }
    if (!fwl_kind_name(kind)) {
        fwl_fail(error, FWL_ERROR_ARGUMENT, "%u is no fwl_kind", (unsigned)kind);
        return FWL_ERROR_ARGUMENT;
    }
    return FWL_OK;
}

fwl_status fwl_world_get_info(const fwl_world *world, fwl_world_info *info, fwl_error *error) {
    if (!world) {
        return fwl_fail_null(error, "the world");
    }
    fwl_world_info own = world->recipe->info;
    own.isa = world->kernels->isa;
    own.seed = world->seed;
    own.fingerprint = world->fingerprint;
    const size_t size =
        fwl_size_known(info, offsetof(fwl_world_info, landform_spacing), sizeof own);
    return fwl_write_struct(info, &own, size, "fwl_world_info", error);
}

uint32_t fwl_world_count(const fwl_world *world, fwl_kind kind) {
    return world && kind < FWL_KIND_COUNT ? world->catalogs[kind].names.count : 0;
}

fwl_status fwl_world_get_entry(const fwl_world *world, fwl_kind kind, uint32_t index,
                               fwl_entry *entry, fwl_error *error) {
    FWL_TRY(check_kind(world, kind, error));
    const fwl_names *names = &world->catalogs[kind].names;
    if (index >= names->count) {
        return fwl_fail(error, FWL_ERROR_NOT_FOUND, "there is no %s %u; the world has %u",
                        fwl_kind_name(kind), (unsigned)index, (unsigned)names->count);
    }
    const fwl_definition *defined = &world->catalogs[kind].entries[index];
    fwl_entry own = {.flags = defined->flags,
                     .line = defined->place.line,
                     .column = defined->place.column,
                     .color = defined->color,
                     .property_count = defined->property_count,
                     .name = names->names[index],
                     .value = defined->value,
                     .minimum = defined->range.low,
                     .maximum = defined->range.high,
                     .text = defined->text ? defined->text : "",
                     .link_count = defined->link_count};
    if (kind == FWL_KIND_INPUT) {
        memcpy(own.area, ((const fwl_input *)defined->data)->area, sizeof own.area);
    } else if (defined->flags & FWL_ENTRY_BUILDING) {
        memcpy(own.area, defined->data, sizeof own.area);
    } else if (own.flags & FWL_ENTRY_LANDMARK) {
        const fwl_structure *type = fwl_structure_type(world->recipe, index);
        own.area[0] = type->pin.at.low - (double)type->landmark.radius;
        own.area[1] = type->pin.at.high - (double)type->landmark.radius;
        own.area[2] = own.area[3] = 2 * (double)type->landmark.radius;
    }
    return fwl_write_struct(entry, &own, sizeof own, "fwl_entry", error);
}

static fwl_status fail_to_find(const fwl_names *names, fwl_kind kind, const char *name,
                               fwl_error *error) {
    enum { MOST_LISTED = 8 };
    fwl_speller speller = {.typed = name};
    fwl_names_offer(names, &speller);
    char known[256] = "; the recipe has none";
    fwl_writer writer = {known, sizeof known, 0};
    for (uint32_t n = 0; n < names->count && n <= MOST_LISTED; n++) {
        fwl_write(&writer, "%s%s", n ? ", " : "; the world has ",
                  n < MOST_LISTED ? names->names[n] : "and more");
    }
    return fwl_fail(error, FWL_ERROR_NOT_FOUND, "unknown %s \"%.200s\"%s", fwl_kind_name(kind),
                    name, speller.nearest ? fwl_speller_hint(&speller) : known);
}

fwl_status fwl_world_find(const fwl_world *world, fwl_kind kind, const char *name, uint32_t *index,
                          fwl_error *error) {
    FWL_TRY(check_kind(world, kind, error));
    if (!name || !index) {
        return fwl_fail_null(error, name ? "the pointer that takes the index" : "the name");
    }
    const fwl_names *names = &world->catalogs[kind].names;
    const uint32_t found = fwl_names_find(names, name);
    if (found == FWL_NOT_FOUND) {
        return fail_to_find(names, kind, name, error);
    }
    *index = found;
    return FWL_OK;
}

/// Checks that an entry has a property or a link of that number.
static fwl_status check_nth(const fwl_world *world, fwl_kind kind, uint32_t index, bool is_link,
                            uint32_t nth, fwl_error *error) {
    fwl_entry entry = {.size = sizeof entry};
    FWL_TRY(fwl_world_get_entry(world, kind, index, &entry, error));
    const uint32_t count = is_link ? entry.link_count : entry.property_count;
    if (nth >= count) {
        fwl_fail(error, FWL_ERROR_NOT_FOUND, "%s \"%s\" has no %s %u; it has %u",
                 fwl_kind_name(kind), entry.name, is_link ? "link" : "property", (unsigned)nth,
                 (unsigned)count);
        return FWL_ERROR_NOT_FOUND;
    }
    return FWL_OK;
}

fwl_status fwl_world_get_property(const fwl_world *world, fwl_kind kind, uint32_t index,
                                  uint32_t nth, fwl_property *property, fwl_error *error) {
    FWL_TRY(check_nth(world, kind, index, false, nth, error));
    return fwl_write_struct(property, &world->catalogs[kind].entries[index].properties[nth],
                            sizeof *property, "fwl_property", error);
}

fwl_status fwl_world_get_link(const fwl_world *world, fwl_kind kind, uint32_t index, uint32_t nth,
                              fwl_link *link, fwl_error *error) {
    FWL_TRY(check_nth(world, kind, index, true, nth, error));
    return fwl_write_struct(link, &world->catalogs[kind].entries[index].links[nth], sizeof *link,
                            "fwl_link", error);
}
