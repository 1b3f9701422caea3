// Running the layers over a block, each no sooner than it is wanted.
#include "pipeline/sampler.h"

#include "recipe/bounds.h"

void fwl_sampler_create(fwl_sampler *sampler, fwl_context *context, fwl_arena *arena,
                        const fwl_world *world, uint32_t layer_count) {
    const fwl_recipe *recipe = world->recipe;
    const uint32_t biome_count = fwl_count_of(recipe, FWL_KIND_BIOME);
    sampler->world = world;
    sampler->context = context;
    sampler->arena = arena;
    sampler->layer_count = sampler->end = layer_count;
    sampler->planes = fwl_arena_take_buffer(arena, 1, sizeof *sampler->planes);
    sampler->tiling = fwl_arena_take_buffer(arena, 1, sizeof *sampler->tiling);
    sampler->present = fwl_arena_take(arena, biome_count, sizeof *sampler->present);
    sampler->is_present = fwl_arena_take(arena, biome_count, sizeof *sampler->is_present);
    fwl_frame_create(&sampler->frame, arena, world, fwl_frame_scratch_create(arena, world));
    if (sampler->frame.scratch) {
        sampler->frame.scratch->sampler = sampler;
    }
    sampler->frame.channels =
        fwl_arena_take(arena, fwl_count_of(recipe, FWL_KIND_CHANNEL), sizeof(const float *));
    for (uint32_t n = 0; n < layer_count && !arena->exhausted; n++) {
        const fwl_layer *layer = recipe->layers[n];
        if (layer->create_for_sampler) {
            sampler->states[n] = layer->create_for_sampler(sampler, recipe->plans[n]);
        } else if (layer->plane_count > 0) {
            sampler->states[n] =
                fwl_arena_take_buffer(arena, layer->plane_count, sizeof(fwl_plane));
        }
    }
}

fwl_edits fwl_swap_edits(fwl_sampler *sampler, fwl_edits edits) {
    const fwl_edits old = sampler->edits;
    sampler->edits = edits;
    sampler->has_tiles = false;
    return old;
}

void fwl_open_block(fwl_sampler *sampler, const fwl_samples *samples) {
    // A layer that wants other positions has a sampler of its own for them.
    FWL_ASSERT(sampler->end == sampler->layer_count);
    fwl_open_frame(&sampler->frame, samples);
    sampler->block++;
    sampler->slice++;
    sampler->margin = sampler->present_count = 0;
    sampler->is_sloped = sampler->is_slope_edited = sampler->has_tiles = false;
    sampler->edited_heights = NULL;
    memset(sampler->water_ends, 0, sizeof sampler->water_ends);
    memset(sampler->steps_done, 0, sizeof sampler->steps_done);
}

void fwl_open_slice(fwl_sampler *sampler, int64_t z) {
    fwl_move_frame(&sampler->frame, z);
    sampler->slice++;
}

const float *fwl_run_chain(fwl_sampler *sampler, fwl_chain chain, uint32_t end) {
    FWL_ASSERT(sampler->block > 0 && end <= sampler->layer_count);
    const float **planes = sampler->chains[chain];
    const uint32_t shown = sampler->end;
    for (uint32_t n = sampler->steps_done[chain]; n < end; sampler->steps_done[chain] = ++n) {
        fwl_step_function *step = sampler->world->recipe->layers[n]->steps[chain];
        sampler->end = n;
        planes[n + 1] = step ? step(sampler, planes[n]) : planes[n];
        FWL_ASSERT(!step || fwl_are_finite(planes[n + 1], sampler->frame.count));
    }
    sampler->end = shown;
    FWL_ASSERT(planes[end]);
    return planes[end];
}

float *fwl_edit_plane(const fwl_sampler *sampler, const float *values, fwl_plane *own) {
    if (values != own->values) {
        memcpy(own->values, values, sampler->frame.count * sizeof *values);
    }
    return own->values;
}

static const fwl_layer *shown_water_layer(const fwl_sampler *sampler) {
    const fwl_recipe *recipe = sampler->world->recipe;
    return fwl_layer_index(recipe, recipe->water_layer) < sampler->end ? recipe->water_layer : NULL;
}

fwl_waters fwl_block_waters(fwl_sampler *sampler) {
    const fwl_layer *layer = shown_water_layer(sampler);
    return layer ? layer->waters(sampler) : (fwl_waters){0};
}

void fwl_keep_banks(fwl_sampler *sampler, const float *heights, float *results) {
    const fwl_layer *layer = shown_water_layer(sampler);
    if (layer) {
        layer->keep_banks(sampler, heights, results);
    }
}

const float *fwl_flood(fwl_sampler *sampler, const float *heights, float *depths) {
    const uint32_t count = sampler->frame.count;
    const float sea_level = (float)sampler->world->recipe->info.sea_level;
    const fwl_waters waters = fwl_block_waters(sampler);
    for (uint32_t i = 0; waters.shores && i < count; i++) {
        const float surface = waters.surfaces[i];
        depths[i] = heights[i] - (waters.shores[i] < 0 ? surface : sea_level);
    }
    sampler->world->kernels->flood(waters.shores ? depths : heights, waters.shores ? 0 : sea_level,
                                   count, depths);
    return depths;
}

const float *fwl_block_water(fwl_sampler *sampler) {
    const size_t slot = sampler->end < sampler->layer_count;
    float *depths = sampler->planes->water[slot].values;
    if (sampler->water_ends[slot] != sampler->end) {
        fwl_flood(sampler, fwl_block_height(sampler), depths);
        sampler->water_ends[slot] = sampler->end;
    }
    return depths;
}

const fwl_tiling *fwl_block_tiles(fwl_sampler *sampler) {
    const fwl_recipe *recipe = sampler->world->recipe;
    fwl_tiling *tiling = sampler->tiling;
    FWL_ASSERT(sampler->end == sampler->layer_count && sampler->level <= recipe->info.levels);
    if (sampler->has_tiles && tiling->level == sampler->level) {
        return tiling;
    }
    tiling->level = sampler->frame.level = sampler->level;
    tiling->has_removed = false;
    for (uint32_t n = 0; n < sampler->layer_count; n++) {
        if (recipe->layers[n]->draw_tiles) {
            recipe->layers[n]->draw_tiles(sampler, tiling);
        }
    }
    sampler->has_tiles = true;
    return tiling;
}

void fwl_mark_removed(fwl_sampler *sampler, uint32_t index) {
    fwl_tiling *tiling = sampler->tiling;
    if (!tiling->has_removed) {
        memset(tiling->is_removed, false, sampler->frame.count);
    }
    tiling->has_removed = tiling->is_removed[index] = true;
}

void fwl_list_present_biomes(fwl_sampler *sampler) {
    if (sampler->present_count > 0) {
        return;
    }
    FWL_ASSERT(sampler->end == sampler->layer_count);
    const float *biomes = fwl_block_biomes(sampler);
    const fwl_interval extent = sampler->world->kernels->extent(biomes, sampler->frame.count);
    FWL_ASSERT(extent.low >= 0 &&
               extent.high < fwl_count_of(sampler->world->recipe, FWL_KIND_BIOME));
    const uint32_t count = extent.low < extent.high ? sampler->frame.count : 1;
    for (uint32_t i = 0; i < count; i++) {
        sampler->is_present[(int32_t)biomes[i]] = true;
    }
    for (uint32_t biome = (uint32_t)extent.low; biome <= (uint32_t)extent.high; biome++) {
        if (sampler->is_present[biome]) {
            sampler->present[sampler->present_count++] = (uint16_t)biome;
            sampler->is_present[biome] = false;
        }
    }
}

bool fwl_may_have_biome(fwl_sampler *sampler, uint32_t biome) {
    const fwl_recipe *recipe = sampler->world->recipe;
    const fwl_tape *rule = fwl_entry_of(recipe, FWL_KIND_BIOME, biome)->data;
    // An overlay covers the specks that it cuts off, whatever its rule says there.
    return !rule || recipe->smallest_patch > 1 || fwl_may_hold(sampler, rule);
}

bool fwl_may_hold(fwl_sampler *sampler, const fwl_tape *rule) {
    fwl_frame *frame = &sampler->frame;
    for (const fwl_step *step = rule->steps; step < rule->steps + rule->count; step++) {
        if (step->kind == FWL_STEP_FIELD) {
            fwl_bound_field_cheaply(frame, step->index);
        }
    }
    const fwl_known known = fwl_known_of(frame);
    return !fwl_is_never(fwl_bound_tape(rule, &known));
}

static const float *read_shown(fwl_sampler *sampler, uint32_t channel, bool shows_edits) {
    const fwl_channel *own = fwl_channel_at(sampler->world->recipe, channel);
    const bool showed = sampler->shows_edits;
    sampler->shows_edits = shows_edits;
    const float *values = own->read(sampler, own->index);
    sampler->shows_edits = showed;
    return values;
}

const float *fwl_block_channel(fwl_sampler *sampler, uint32_t channel) {
    return read_shown(sampler, channel, false);
}

const float *fwl_edited_channel(fwl_sampler *sampler, uint32_t channel) {
    return read_shown(sampler, channel, sampler->edits.root != NULL);
}

const float *fwl_run_rule(fwl_sampler *sampler, const fwl_tape *rule) {
    FWL_ASSERT(rule->count > 0);
    // Computing one channel can run other rules, so all are computed before any is kept.
    for (int pass = 0; pass < 2; pass++) {
        for (const fwl_step *step = rule->steps; step < rule->steps + rule->count; step++) {
            if (step->kind == FWL_STEP_CHANNEL) {
                sampler->frame.channels[step->index] = fwl_block_channel(sampler, step->index);
            }
        }
    }
    fwl_run_tape(&sampler->frame, rule, sampler->planes->rule.values);
    return sampler->planes->rule.values;
}
