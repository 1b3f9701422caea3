// The search for the sites of one landmark. Grids over its circle grow finer until one yields them
// all. A grid's fit samples are tried best first, and only those get the costly test of every tile.
// On a ring, a grid is one row, of as many samples as the square would have.
// Every number here decides where landmarks stand, so changing one moves them.
#include "layers/structures/landmark_search.h"

#include "layers/ring/rules.h"
#include "layers/structures/ring_sites.h"
#include "pipeline/channels.h"

/// Scoring, ordering and sizing one fit sample.
#define CANDIDATE_WORK 240.0

enum {
    USUAL_HALF_GRID = 64,
    /// Coarser grids only propose sites, so they can be approximate.
    WIDEST_EXACT_STEP = 4,
    /// A site is refined on grids of this many samples to a side of it, each so many times finer.
    REFINING = 4,
    REFINING_SAMPLES = (2 * REFINING + 1) * (2 * REFINING + 1),
    TRIES_PER_REFINEMENT = 24,
    TRIES_PER_SITE = 4,
    /// After each so many failures, one rules out a wider square, so that tries cover more land.
    FAILURES_PER_WIDENING = 32,
    WIDEST_RULING_OUT = 8,
    /// How many columns of a ring are sampled at once.
    RING_RUN = 256,
};

typedef enum sample_mark { MARK_UNFIT, MARK_FIT, MARK_RULED_OUT } sample_mark;

/// Taking the best first can leave no room for the rest. The other orders pack sites more tightly.
typedef enum site_order { BEST_FIRST, OUTERMOST_FIRST, FROM_SOUTH, FROM_WEST, ORDERS } site_order;

/// A square grid about a middle sample, and its fit samples.
typedef struct candidate_grid {
    int64_t x, y, step;
    int32_t half;
    fwl_candidate *candidates;
    uint32_t count;
    uint8_t *marks;
    int64_t circumference; ///< Of a ring, in fixed point; otherwise 0.
} candidate_grid;

typedef struct landmark_search {
    fwl_landmarks *all;
    const fwl_topology *topology;
    const fwl_structure *type;
    uint32_t structure;
    fwl_circle circle;
    uint64_t stream;
    fwl_site *chosen;
    uint32_t chosen_count;
    fwl_landmark_outcome outcome;
} landmark_search;

static int32_t side_of_grid(const candidate_grid *grid) {
    return 2 * grid->half + 1;
}

static int32_t rows_of_grid(const candidate_grid *grid) {
    return grid->circumference > 0 ? 1 : side_of_grid(grid);
}

/// On a ring, a column of the first lap.
static int64_t x_of_sample(const candidate_grid *grid, uint32_t sample) {
    const int64_t x = grid->x + ((int32_t)sample % side_of_grid(grid) - grid->half) * grid->step;
    return grid->circumference > 0 ? fwl_wrap(x * FWL_UNIT, grid->circumference) / FWL_UNIT : x;
}

static int64_t y_of_sample(const candidate_grid *grid, uint32_t sample) {
    return grid->circumference > 0
               ? 0
               : grid->y + ((int32_t)sample / side_of_grid(grid) - grid->half) * grid->step;
}

static double square_between(const landmark_search *search, int64_t x, int64_t y, int64_t to_x,
                             int64_t to_y) {
    return fwl_squared(fwl_offset_x(search->topology, (double)to_x, (double)x)) +
           (search->topology->y_is_altitude ? 0 : fwl_squared((double)(y - to_y)));
}

static double square_from_middle(const landmark_search *search, int64_t x, int64_t y) {
    return square_between(search, x, y, search->circle.x, search->circle.y);
}

static void note_obstacle(landmark_search *search, fwl_landmark_obstacle obstacle) {
    if (obstacle > search->outcome.obstacle) {
        search->outcome.obstacle = obstacle;
    }
}

static float score_without_rule(const landmark_search *search, int64_t x, int64_t y) {
    return search->type->landmark.is_nearest
               ? (float)-square_from_middle(search, x, y)
               : (float)fwl_unit_from_hash(fwl_hash_place(search->stream, x, y));
}

static void note_sample(landmark_search *search, candidate_grid *grid, uint32_t sample,
                        bool meets_rule, bool is_fit) {
    const int64_t x = x_of_sample(grid, sample);
    const int64_t y = y_of_sample(grid, sample);
    grid->marks[sample] = is_fit ? MARK_FIT : MARK_UNFIT;
    if (meets_rule && square_from_middle(search, x, y) <= fwl_squared(search->circle.radius)) {
        note_obstacle(search, is_fit ? FWL_LANDMARK_NO_SITE : FWL_LANDMARK_NO_FOOTING);
        grid->candidates[grid->count] = (fwl_candidate){score_without_rule(search, x, y), sample};
        grid->count += is_fit;
    }
}

static void scan_block(landmark_search *search, candidate_grid *grid, fwl_rectangle block) {
    fwl_sampler *sampler = search->all->sampler;
    const fwl_structure *type = search->type;
    const fwl_footing footing = fwl_block_footing(sampler, &type->habitat, &type->where);
    const uint32_t first = grid->count;
    const uint32_t side = (uint32_t)side_of_grid(grid);
    for (uint32_t j = 0; j < block.rows; j++) {
        for (uint32_t i = 0; i < block.columns; i++) {
            const uint32_t at = fwl_value_index(sampler, i, j);
            note_sample(search, grid, (block.row + j) * side + block.column + i,
                        fwl_meets_rule(&footing, at), fwl_may_anchor(&footing, at, type->size.low));
        }
    }
    if (type->landmark.prefer.count > 0 && grid->count > first) {
        const float *scores = fwl_run_rule(sampler, &type->landmark.prefer);
        for (fwl_candidate *own = grid->candidates + first; own < grid->candidates + grid->count;
             own++) {
            own->score = scores[fwl_value_index(sampler, own->sample % side - block.column,
                                                own->sample / side - block.row)];
        }
    }
}

/// `start` is the grid's sample at which the run begins.
static void scan_run(landmark_search *search, candidate_grid *grid, const fwl_run_walk *walk,
                     uint32_t start) {
    const fwl_structure *type = search->type;
    fwl_surface *surface = walk->surface;
    const uint32_t first = grid->count;
    fwl_open_ruled_run(walk);
    const float *holds = type->where.count > 0 ? fwl_run_ring_rule(surface, &type->where) : NULL;
    for (uint32_t i = 0; i < walk->along.run.count; i++) {
        const bool meets_rule = !holds || holds[i] != 0;
        const bool has_footing = fwl_is_buried(type) || surface->water.values[walk->first + i] == 0;
        note_sample(search, grid, start + i, meets_rule, meets_rule && has_footing);
    }
    if (type->landmark.prefer.count > 0) {
        const float *scores = fwl_run_ring_rule(surface, &type->landmark.prefer);
        for (uint32_t n = first; n < grid->count; n++) {
            grid->candidates[n].score = scores[grid->candidates[n].sample - start];
        }
    }
}

static void scan_ring(landmark_search *search, candidate_grid *grid) {
    fwl_surface *surface = fwl_surface_of(search->all->context);
    const uint32_t side = (uint32_t)side_of_grid(grid);
    int64_t places[RING_RUN];
    for (uint32_t start = 0; start < side; start += RING_RUN) {
        const fwl_ring_samples samples = {.count = fwl_min_u32(side - start, RING_RUN),
                                          .list = places};
        for (uint32_t i = 0; i < samples.count; i++) {
            places[i] = x_of_sample(grid, start + i) * FWL_UNIT;
        }
        fwl_read_ring_lines(surface, &samples, true);
        for (fwl_run_walk walk = {.surface = surface, .samples = &samples}; fwl_next_run(&walk);) {
            scan_run(search, grid, &walk, start + walk.first);
        }
    }
}

static bool scan_needs_slope(const fwl_recipe *recipe, const fwl_structure *type) {
    return type->is_seen_from_side || type->habitat.kind == FWL_ON_SHORE ||
           fwl_fitness_needs_slope(recipe, &type->where) ||
           fwl_rule_needs_slope(recipe, &type->landmark.prefer);
}

static void scan_grid(landmark_search *search, candidate_grid *grid, bool is_exact) {
    grid->count = 0;
    if (grid->circumference > 0) {
        scan_ring(search, grid);
        return;
    }
    fwl_sampler *sampler = search->all->sampler;
    const fwl_grid samples = {.flags = is_exact ? 0 : FWL_GRID_APPROXIMATE,
                              .x = (double)x_of_sample(grid, 0),
                              .y = (double)y_of_sample(grid, 0),
                              .step = (double)grid->step,
                              .columns = (uint32_t)side_of_grid(grid),
                              .rows = (uint32_t)side_of_grid(grid)};
    const bool is_sloped = scan_needs_slope(sampler->world->recipe, search->type);
    for (fwl_sweep sweep = fwl_start_sweep(sampler, &samples, is_sloped ? FWL_SWEEP_SLOPED : 0);
         fwl_next_block(&sweep);) {
        scan_block(search, grid, sweep.block);
    }
}

/// Ties go by a hash, so that a rule which is level over much land draws no sites to one side.
static bool comes_before(fwl_candidate a, fwl_candidate b) {
    return a.score != b.score ? a.score > b.score : fwl_hash(0, a.sample) > fwl_hash(0, b.sample);
}

static void sift_candidate(fwl_candidate *heap, uint32_t count, uint32_t at) {
    const fwl_candidate moving = heap[at];
    for (uint32_t child = 2 * at + 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && comes_before(heap[child + 1], heap[child]);
        if (!comes_before(heap[child], moving)) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = moving;
}

static void order_candidates(const landmark_search *search, candidate_grid *grid,
                             site_order order) {
    for (uint32_t n = 0; order != BEST_FIRST && n < grid->count; n++) {
        fwl_candidate *own = &grid->candidates[n];
        const double x = fwl_offset_x(search->topology, (double)search->circle.x,
                                      (double)x_of_sample(grid, own->sample));
        const double y = (double)(y_of_sample(grid, own->sample) - search->circle.y);
        own->score = (float)(order == OUTERMOST_FIRST ? x * x + y * y
                             : order == FROM_SOUTH    ? -y
                                                      : -x);
        grid->marks[own->sample] = MARK_FIT;
    }
    for (uint32_t n = grid->count / 2; n-- > 0;) {
        sift_candidate(grid->candidates, grid->count, n);
    }
}

/// Takes the best of the first `*left`, which are a heap, and keeps it after them.
static uint32_t take_candidate(fwl_candidate *heap, uint32_t *left) {
    const fwl_candidate best = heap[0];
    heap[0] = heap[--*left];
    sift_candidate(heap, *left, 0);
    heap[*left] = best;
    return best.sample;
}

static fwl_site site_at_sample(const landmark_search *search, const candidate_grid *grid,
                               uint32_t sample, uint32_t number) {
    return fwl_draw_site(search->all->context->world, search->structure,
                         fwl_hash(search->stream, number), x_of_sample(grid, sample),
                         y_of_sample(grid, sample));
}

/// The samples of the grid that lie up to `reach` from one, along each axis.
static fwl_region samples_around(const candidate_grid *grid, uint32_t sample, int64_t reach) {
    const int64_t side = side_of_grid(grid);
    const int64_t column = sample % side;
    const int64_t row = sample / side;
    return (fwl_region){fwl_max_i64(column - reach, 0), fwl_max_i64(row - reach, 0),
                        fwl_min_i64(column + reach + 1, side),
                        fwl_min_i64(row + reach + 1, rows_of_grid(grid))};
}

/// Whether the grid shows no unfit ground at the corners and sides of the smallest footprint.
static bool looks_wide_enough(const landmark_search *search, const candidate_grid *grid,
                              uint32_t sample) {
    const int64_t side = side_of_grid(grid);
    const fwl_region box = samples_around(grid, sample, fwl_fit_reach(search->type) / grid->step);
    const int64_t columns[] = {box.west, sample % side, box.east - 1};
    const int64_t rows[] = {box.south, sample / side, box.north - 1};
    bool is_fit = true;
    for (int n = 0; n < 9; n++) {
        is_fit &= grid->marks[rows[n / 3] * side + columns[n % 3]] != MARK_UNFIT;
    }
    return is_fit;
}

static void rule_out_around(candidate_grid *grid, uint32_t sample, int64_t reach) {
    const fwl_region box = samples_around(grid, sample, reach);
    for (int64_t row = box.south; row < box.north; row++) {
        for (int64_t column = box.west; column < box.east; column++) {
            uint8_t *mark = &grid->marks[row * side_of_grid(grid) + column];
            *mark = *mark == MARK_FIT ? MARK_RULED_OUT : *mark;
        }
    }
}

/// On a ring, a try has no altitude yet, so landmarks share no column.
static bool claims_meet(const fwl_site *a, const fwl_site *b) {
    return a->type->is_seen_from_side
               ? a->claim.west < b->claim.east && b->claim.west < a->claim.east
               : fwl_regions_overlap(a->claim, b->claim);
}

static bool keeps_apart(landmark_search *search, const fwl_site *site, uint32_t number) {
    const double least = fwl_squared(search->type->landmark.apart);
    for (uint32_t n = 0; n < search->chosen_count; n++) {
        const fwl_site *other = &search->chosen[n];
        if (n == number) {
            continue;
        }
        if (claims_meet(site, other) ||
            fwl_regions_overlap(fwl_mine_region(site), fwl_mine_region(other))) {
            return false;
        }
        if (square_between(search, site->x, site->y, other->x, other->y) < least) {
            note_obstacle(search, FWL_LANDMARK_TOO_NEAR);
            return false;
        }
    }
    return true;
}

/// By the spawn or a clearing. A ring has neither yet, but no claim crosses its wrap.
static bool is_site_barred(const landmark_search *search, const fwl_site *site) {
    const fwl_context *context = search->all->context;
    if (search->topology->y_is_altitude) {
        return site->claim.west < 0 ||
               site->claim.east > search->topology->circumference / FWL_UNIT;
    }
    const fwl_spawn *spawn = fwl_context_state(context, &fwl_clearings_layer);
    // A clearing is often made for the structure that is pinned in it.
    return search->type->landmark.is_nearest
               ? spawn->exists && fwl_region_holds(site->claim, spawn->x, spawn->y)
               : fwl_is_kept_clear(context, site->claim);
}

/// By those, a pinned structure or an earlier landmark.
static bool is_site_taken(const landmark_search *search, const fwl_site *site) {
    fwl_landmarks *all = search->all;
    if (is_site_barred(search, site)) {
        return true;
    }
    for (uint32_t n = 0; n < all->plan.count; n++) {
        const fwl_structure *other = &all->plan.types[n];
        int64_t x;
        int64_t y;
        if (other->spacing == 0 && !fwl_is_landmark(other) &&
            fwl_place_pin(all->context, other->pin, &x, &y) &&
            fwl_regions_overlap(fwl_pin_site(all->context->world, n, x, y).claim, site->claim)) {
            return true;
        }
        for (uint32_t i = 0; n < search->structure && i < other->landmark.count; i++) {
            const fwl_site *earlier = &all->types[n]->found[i];
            if (earlier->type && claims_meet(earlier, site)) {
                return true;
            }
        }
    }
    return false;
}

/// If so, the site gets its pad, and on a ring its altitude.
static bool suits_ground(const landmark_search *search, fwl_site *site) {
    fwl_context *context = search->all->context;
    if (!search->topology->y_is_altitude) {
        return fwl_ground_suits(search->all->sampler, site);
    }
    fwl_pad pad;
    int64_t y;
    if (!fwl_ring_ground_suits(context, site, &pad, &y)) {
        return false;
    }
    *site = fwl_draw_site(context->world, site->structure, site->stream, site->x, y);
    site->pad = pad;
    return true;
}

/// What testing one try on a ring takes, in samples.
static double ring_try_samples(const fwl_structure *type) {
    return (double)fwl_claim_side(type) + 2 * FWL_MAX_LANES;
}

/// For one grid in one order. Small sites are cheap to test, and so get more.
static uint32_t most_tries(const fwl_structure *type) {
    if (type->is_seen_from_side) {
        return (uint32_t)(0x1p19 / ring_try_samples(type));
    }
    const double tiles = type->is_settlement ? type->size.high : fwl_squared(type->size.high + 8);
    return (uint32_t)fwl_clamp(0x1p18 / tiles, 32, 512) + TRIES_PER_SITE * type->landmark.count;
}

/// @return Whether the grid yields every site.
static bool choose_sites(landmark_search *search, candidate_grid *grid, site_order order) {
    const uint32_t wanted = search->type->landmark.count;
    // Level ground on a ring can be one column's worth, and there are tries enough to find it.
    const uint32_t widest = grid->circumference > 0 ? 0 : WIDEST_RULING_OUT;
    uint32_t failures = 0;
    order_candidates(search, grid, order);
    search->chosen_count = 0;
    for (uint32_t left = grid->count;
         left > 0 && search->chosen_count < wanted && failures < most_tries(search->type);) {
        const uint32_t sample = take_candidate(grid->candidates, &left);
        if (grid->marks[sample] != MARK_FIT || !looks_wide_enough(search, grid, sample)) {
            continue;
        }
        fwl_site site = site_at_sample(search, grid, sample, search->chosen_count);
        if (!keeps_apart(search, &site, search->chosen_count) || is_site_taken(search, &site)) {
            continue;
        }
        if (suits_ground(search, &site)) {
            search->chosen[search->chosen_count++] = site;
        } else {
            rule_out_around(grid, sample, fwl_min_u32(failures++ / FAILURES_PER_WIDENING, widest));
        }
    }
    search->outcome.count = fwl_max_u32(search->outcome.count, search->chosen_count);
    return search->chosen_count == wanted;
}

static int64_t finer_step(int64_t step) {
    return (step + REFINING - 1) / REFINING;
}

/// Moves a site to the best place near it, on ever finer grids, down to single tiles.
static void refine_site(landmark_search *search, uint32_t number, int64_t step) {
    fwl_candidate candidates[REFINING_SAMPLES];
    uint8_t marks[REFINING_SAMPLES];
    fwl_site *own = &search->chosen[number];
    while (step > 1) {
        step = finer_step(step);
        candidate_grid grid = {own->x,     own->y, step,  REFINING,
                               candidates, 0,      marks, search->topology->circumference};
        scan_grid(search, &grid, true);
        order_candidates(search, &grid, BEST_FIRST);
        for (uint32_t left = grid.count, tries = 0; left > 0 && tries < TRIES_PER_REFINEMENT;) {
            const uint32_t sample = take_candidate(candidates, &left);
            fwl_site site = site_at_sample(search, &grid, sample, number);
            if (sample == (uint32_t)(side_of_grid(&grid) * rows_of_grid(&grid)) / 2) {
                break;
            }
            if (!looks_wide_enough(search, &grid, sample) || !keeps_apart(search, &site, number) ||
                is_site_taken(search, &site)) {
                continue;
            }
            tries++;
            if (suits_ground(search, &site)) {
                *own = site;
                break;
            }
        }
    }
}

static bool is_ranked(const fwl_landmark *landmark) {
    return landmark->is_nearest || landmark->prefer.count > 0;
}

/// The grids of a search, each covering more or finer than the last.
typedef struct search_pass {
    int64_t radius, step;
    int32_t half;
} search_pass;

static search_pass pass_over(const fwl_structure *type, int64_t radius, int32_t half) {
    const int64_t each_way = type->is_seen_from_side ? 2 * half * (half + 1) : half;
    const int64_t step = (radius + each_way - 1) / each_way;
    return (search_pass){radius, step, half};
}

static search_pass first_pass(const fwl_structure *type) {
    const fwl_landmark *landmark = &type->landmark;
    return landmark->is_nearest
               ? pass_over(type, fwl_min_i64(USUAL_HALF_GRID, landmark->radius), USUAL_HALF_GRID)
               : pass_over(type, landmark->radius, USUAL_HALF_GRID / (is_ranked(landmark) ? 1 : 4));
}

/// @return false, and no change, past the last.
static bool next_pass(const fwl_structure *type, search_pass *pass) {
    const fwl_landmark *landmark = &type->landmark;
    if (pass->radius < landmark->radius) {
        *pass = pass_over(type, fwl_min_i64(2 * pass->radius, landmark->radius), pass->half);
    } else if (pass->step > 1 && pass->half < FWL_LANDMARK_HALF_GRID) {
        *pass = pass_over(type, pass->radius, 2 * pass->half);
    } else {
        return false;
    }
    return true;
}

static bool search_grids(landmark_search *search, candidate_grid *grid) {
    const fwl_landmark *landmark = &search->type->landmark;
    search_pass pass = first_pass(search->type);
    do {
        // Each grid is shifted, so that it tries other places, and sites do not line up.
        fwl_rng rng = {.stream = fwl_hash(~search->stream, (uint64_t)pass.step)};
        const int32_t shift = landmark->is_nearest ? 0 : (int32_t)pass.step / 2;
        grid->x = search->circle.x + fwl_random_int(&rng, -shift, shift);
        grid->y = search->circle.y + fwl_random_int(&rng, -shift, shift);
        grid->step = pass.step;
        grid->half = (int32_t)((pass.radius + pass.step - 1) / pass.step);
        search->circle.radius = (double)pass.radius;
        scan_grid(search, grid, pass.step <= WIDEST_EXACT_STEP);
        if (choose_sites(search, grid, BEST_FIRST)) {
            return true;
        }
    } while (next_pass(search->type, &pass));
    for (site_order order = OUTERMOST_FIRST; order < ORDERS; order++) {
        if (choose_sites(search, grid, order)) {
            return true;
        }
    }
    return false;
}

fwl_landmark_outcome fwl_search_landmark(fwl_landmarks *all, uint32_t structure) {
    fwl_landmark_scratch *scratch = all->scratch;
    fwl_site *found = all->types[structure]->found;
    const fwl_structure *type = &all->plan.types[structure];
    landmark_search search = {all,
                              &all->context->world->recipe->topology,
                              type,
                              structure,
                              .stream = fwl_hash(all->context->world->stream, type->stream),
                              .chosen = scratch->chosen};
    if (!fwl_place_pin(all->context, type->pin, &search.circle.x, &search.circle.y)) {
        return search.outcome;
    }
    note_obstacle(&search, FWL_LANDMARK_NO_MATCH);
    candidate_grid grid = {.candidates = scratch->candidates,
                           .marks = scratch->marks,
                           .circumference = search.topology->circumference};
    if (search_grids(&search, &grid)) {
        for (uint32_t n = 0; is_ranked(&type->landmark) && n < search.chosen_count; n++) {
            refine_site(&search, n, grid.step);
        }
        memcpy(found, search.chosen, search.chosen_count * sizeof *found);
    }
    return search.outcome;
}

/// A column's strata, caves and resources cost far more than its ground, and a try reads none.
static double price_ring_try(const fwl_recipe *recipe, const fwl_structure *structure) {
    bool is_read[FWL_MAX_ITEMS] = {false};
    fwl_mark_fields(&structure->where, is_read);
    const double rule = memchr(is_read, true, sizeof is_read) ? recipe->work.sample
                                                              : fwl_price_tape(&structure->where);
    return ring_try_samples(structure) * (FWL_HEIGHTS_PER_SLOPE * recipe->work.height + rule);
}

double fwl_price_landmark(const fwl_recipe *recipe, const fwl_structure *structure, double site) {
    const fwl_landmark *landmark = &structure->landmark;
    const fwl_structures plan = fwl_structures_of(recipe);
    const double heights = scan_needs_slope(recipe, structure) ? FWL_HEIGHTS_PER_SLOPE : 1;
    double rivals = fwl_clearing_count(recipe) + plan.count;
    for (uint32_t n = 0; n < plan.count; n++) {
        rivals += plan.types[n].landmark.count;
    }
    const double candidate = CANDIDATE_WORK + FWL_DOUBLE_STEP * rivals;
    const double sample = recipe->work.sample + (heights - 1) * recipe->work.height +
                          fwl_price_tape(&landmark->prefer) + candidate;
    double tries = (ORDERS - 1.0) * most_tries(structure);
    double steps = 0;
    search_pass pass = first_pass(structure);
    do {
        steps += fwl_squared(2.0 * pass.half + 1) * sample;
        tries += most_tries(structure);
    } while (next_pass(structure, &pass));
    steps += (ORDERS - 1) * fwl_squared(2.0 * pass.half + 1) * candidate;
    for (int64_t step = pass_over(structure, landmark->radius, USUAL_HALF_GRID).step;
         is_ranked(landmark) && step > 1; step = finer_step(step)) {
        tries += landmark->count * (TRIES_PER_REFINEMENT + 1.0);
    }
    if (structure->is_seen_from_side) {
        return steps + tries * price_ring_try(recipe, structure);
    }
    return steps + tries * site +
           fwl_price_spread(recipe, sqrt(tries), 2 * (double)landmark->radius / sqrt(tries), 1);
}
