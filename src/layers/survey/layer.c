// Reading a survey's keys, and pricing it.
#include "layers/survey/layer.h"

#include "pipeline/cost.h"

// clang-format off
static FWL_SECTION(SURVEY, "survey",
    {"radius", FWL_TAKES_NUMBER, .minimum = 1, .maximum = 65536, .fallback = "256", FWL_INTO(fwl_survey_plan, radius), .summary = "The default for surveys and searches."},
    {"scarce", FWL_TAKES_NUMBER, .maximum = 1, .fallback = "0.0001", FWL_INTO(fwl_survey_plan, scarce_below), .summary = "A resource with fewer per tile is scarce."},
    {"abundant", FWL_TAKES_NUMBER, .maximum = 1, .fallback = "0.002", FWL_INTO(fwl_survey_plan, abundant_from), .summary = "A resource with as many per tile is abundant."});

static FWL_SECTION(KEYS, NULL,
    {"survey", FWL_TAKES_OBJECT, .section = &SURVEY,
     .summary = "How a survey rates what is around the spawn."});
// clang-format on

static void read_layer(fwl_builder *builder, const fwl_json *document, void *own) {
    fwl_survey_plan *plan = own;
    fwl_read_keys(&SURVEY, fwl_member(document, "survey"), plan);
    builder->recipe->info.survey_radius = plan->radius;
}

/// Each resource that comes within reach has every item tried again.
static double price_crafting(const fwl_recipe *recipe) {
    const uint32_t items = fwl_count_of(recipe, FWL_KIND_ITEM);
    double links = 0;
    for (uint32_t n = 0; n < items; n++) {
        links += fwl_entry_of(recipe, FWL_KIND_ITEM, n)->link_count;
    }
    return (fwl_count_of(recipe, FWL_KIND_RESOURCE) + 2.0) * items * 3 * (items + links);
}

static void check_work(fwl_builder *builder, const void *plan, fwl_cost chunk) {
    (void)chunk;
    const fwl_recipe *recipe = builder->recipe;
    const double side = 2 * ((const fwl_survey_plan *)plan)->radius;
    fwl_cost area = {0};
    if (fwl_count_of(recipe, FWL_KIND_RESOURCE) + fwl_count_of(recipe, FWL_KIND_STRUCTURE) > 0) {
        area.total = recipe->topology.y_is_altitude ? side * recipe->work.sample
                                                    : fwl_squared(side / FWL_CHUNK_SIDE) *
                                                          fwl_price_tiles(recipe, FWL_CHUNK_SIDE);
        fwl_price_area(recipe, side, &area);
    }
    fwl_cost cost = {0};
    fwl_charge(&cost, area.total, "survey", "lower the \"radius\" under \"survey\"");
    // It cannot be cancelled, so it is held to the limit of a chunk.
    fwl_charge(&cost, price_crafting(recipe) * (FWL_MOST_SURVEY_WORK / FWL_MOST_CHUNK_WORK),
               "crafts", "use fewer items, crafts, needs or resources");
    fwl_limit_work(builder, "a survey", cost, FWL_MOST_SURVEY_WORK);
}

const fwl_layer fwl_survey_layer = {
    .name = "survey",
    .keys = &KEYS,
    .reach = "all the layers within its `radius` of the spawn",
    .check_work = check_work,
    .plan_bytes = sizeof(fwl_survey_plan),
    .read = read_layer,
};
