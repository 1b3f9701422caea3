// Reading a ring's size, and pricing its columns.
#include "base/number.h"
#include "layers/biomes/plan.h"
#include "layers/ring/strata.h"
#include "layers/ring/surface.h"
#include "pipeline/cost.h"

// clang-format off
static FWL_SECTION(RING, "ring",
    {"circumference", FWL_TAKES_NUMBER, FWL_KEY_REQUIRED, 8, FWL_MAX_COORDINATE, FWL_INTO(fwl_ring, circumference),
     .summary = "At altitude 0, in units. It need not be whole."},
    {"segment_length", FWL_TAKES_NUMBER | FWL_TAKES_RANGE, FWL_KEY_REQUIRED, 1, 1e9, FWL_INTO(fwl_ring, segment_length),
     .summary = "Of every segment. Some number of them must be able to add up to the circumference."},
    {"strata", FWL_TAKES_LIST, .section = &fwl_stratum_section,
     .fallback = "[{\"tile\": \"grass\", \"depth\": \"if(water == 0 and slope < 2, 2, 0)\"}, "
                 "{\"tile\": \"soil\", \"depth\": \"10 - 3 * slope\"}, {\"tile\": \"rock\"}]",
     .summary = "The ground, from the top down."},
    {"snow", FWL_TAKES_OBJECT, .section = &fwl_snow_section, .summary = "The snow caps."},
    {"air_tile", FWL_TAKES_TEXT, .fallback = "\"air\"", .summary = "The tile above the ground and the sea."});

static FWL_SECTION(KEYS, NULL,
    {"ring", FWL_TAKES_OBJECT, .section = &RING,
     .summary = "Makes the world a round planet, seen from the side."},
    {"strata", FWL_TAKES_LIST, .section = &fwl_stratum_section, .in = "biome", .summary = "On a ring, its ground, if not the ring's."});
// clang-format on

/// With enough digits to read back as the same length, even near the largest circumference.
static fwl_number_text in_units(int64_t fixed) {
    return fwl_format_digits((double)fixed / FWL_UNIT, 15);
}

static bool is_allowed(const char *name, int64_t fixed) {
    fwl_key_iterator row = {.section = &RING};
    return fwl_find_key(&row, name) && (double)fixed >= row.key.minimum * FWL_UNIT &&
           (double)fixed <= row.key.maximum * FWL_UNIT;
}

/// `most` segments fall short, and one more is too many. Only what the keys allow is suggested.
static void reject_sum(fwl_builder *builder, const fwl_json *lengths, const fwl_ring_plan *plan,
                       int64_t most) {
    const int64_t under = most * plan->longest;
    const int64_t over = (most + 1) * plan->shortest;
    const char *which = !is_allowed("circumference", under)  ? "the second"
                        : !is_allowed("circumference", over) ? "the first"
                                                             : "either";
    const int64_t longer = ((plan->circumference - 1) / most / FWL_UNIT + 1) * FWL_UNIT;
    const int64_t shorter = plan->circumference / (most + 1) / FWL_UNIT * FWL_UNIT;
    char ranges[160];
    fwl_writer writer = {ranges, sizeof ranges, 0};
    if (is_allowed("segment_length", longer)) {
        fwl_write(&writer, "[%s, %s]", in_units(plan->shortest).text, in_units(longer).text);
    }
    if (is_allowed("segment_length", shorter)) {
        fwl_write(&writer, "%s[%s, %s]", writer.length > 0 ? " or " : "", in_units(shorter).text,
                  in_units(plan->longest).text);
    }
    fwl_reject(builder->reader, lengths,
               "these lengths cannot add up to the circumference of %s: %lld make at most %s, "
               "and %lld at least %s; use %s as the circumference, or the lengths %s",
               in_units(plan->circumference).text, (long long)most, in_units(under).text,
               (long long)most + 1, in_units(over).text, which, ranges);
}

static void check_sum(fwl_builder *builder, const fwl_json *lengths, const fwl_ring_plan *plan) {
    const int64_t most = plan->circumference / plan->shortest;
    if (most == 0) {
        fwl_reject(builder->reader, lengths,
                   "one segment is longer than the circumference; use a circumference of at least "
                   "%s, or a shortest length of at most %s",
                   in_units(plan->shortest).text, in_units(plan->circumference).text);
    } else if ((plan->circumference + plan->longest - 1) / plan->longest > most) {
        reject_sum(builder, lengths, plan, most);
    }
}

/// The biomes again, as the types of segment.
static void list_segment_types(fwl_builder *builder) {
    for (uint32_t n = 0; n < builder->recipe->biome_count; n++) {
        fwl_definition *type = fwl_add_entry(builder, FWL_KIND_SEGMENT,
                                             fwl_name_of(builder->recipe, FWL_KIND_BIOME, n));
        *type = *fwl_entry_of(builder->recipe, FWL_KIND_BIOME, n);
        type->range = (fwl_interval){0, 0};
    }
}

static void read_layer(fwl_builder *builder, const fwl_json *object, void *own) {
    fwl_ring *ring = own;
    fwl_ring_plan *plan = &ring->segments;
    fwl_read_keys(&RING, object, ring);
    plan->circumference = fwl_to_fixed(ring->circumference);
    plan->shortest = fwl_to_fixed(ring->segment_length.low);
    plan->longest = fwl_to_fixed(ring->segment_length.high);
    plan->grain =
        (plan->circumference | plan->shortest | plan->longest) % FWL_UNIT == 0 ? FWL_UNIT : 1;
    check_sum(builder, fwl_member(object, "segment_length"), plan);
    plan->longest = fwl_min_i64(plan->longest, plan->circumference);
    builder->recipe->topology.circumference = plan->circumference;
    builder->recipe->info.circumference = (double)plan->circumference / FWL_UNIT;
    list_segment_types(builder);
    fwl_read_strata(builder, &RING, object, ring);
}

static void price_sample(fwl_pricing *pricing, const void *own) {
    const fwl_ring *ring = own;
    double steps = 0;
    for (const fwl_strata *biome = ring->biomes;
         biome < ring->biomes + pricing->recipe->biome_count; biome++) {
        for (uint32_t n = 0; n < biome->count; n++) {
            steps += FWL_DOUBLE_STEP + fwl_price_tape(&biome->strata[n].depth);
        }
    }
    fwl_charge(&pricing->sample, steps, "biomes", "use fewer biomes, or simpler strata");
    fwl_charge(&pricing->sample, fwl_price_tape(&ring->snow.line), "ring",
               "shorten the snow's \"line\"");
}

const fwl_layer fwl_ring_layer = {
    .name = "ring",
    .switch_key = "ring",
    .keys = &KEYS,
    .topologies = FWL_RING,
    .refusal = "it is only for a ring; use \"tile\"",
    .reads = {&fwl_biomes_layer},
    .reach = "the segments on each side",
    .price_sample = price_sample,
    .plan_bytes = sizeof(fwl_ring),
    .read = read_layer,
    .create_for_context = fwl_surface_create,
};
