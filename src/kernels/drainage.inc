// One Jacobi iteration of the stream power law, solved implicitly: a slope is the height of the
// envelope over the stream, divided by the erodibility and the root of the drained area.

/// No stream is flatter than the first, and no valley's floor across its stream than the second.
#define LEAST_STREAM_SLOPE 0.0003F
#define FLOOR_SLOPE 0.012F
/// A stream this steep has half as wide a floor.
#define HALF_FLOOR_SLOPE 0.08F
/// A hillslope is as steep as a stream that drains the square of this share of its length.
#define CREEP 0.55F

/// At the base level, slopes near this share of the talus.
#define FOOTSLOPE 0.5F

/// These go with a stream's size: the root of its area, against a trunk's. Large rivers
/// spend their power on sediment, half of it at a size of 1 / LOAD.
#define LOAD 1.5F
/// A gully of this size has half its flattening.
#define GULLY_SIZE 0.05F
#define GULLY_FLATTENING 0.75F
#define TRUNK_FLATTENING 0.6F

/// A stream keeps pace with a retreating cliff once the root of its area is this many retreats.
#define COVE 5

/// A drop is weighted by this, and up to 31 more.
enum { LEAST_WEIGHT = 8 };

/// What a node's six neighbours say.
typedef struct neighbourhood {
    vf pull, direction, height, x, y, base; ///< Of the receiver.
    vf inflow, largest_inflow;
    vf floor, lowest, sum, highest, east, north, mean_x, mean_y; ///< Over all six.
} neighbourhood;

FWL_INLINE void meet_neighbour(neighbourhood *met, const fwl_drainage_job *job, size_t at, vf own,
                               vi dice, int direction) {
    static const float east[] = {1, 0.5F, -0.5F, -1, -0.5F, 0.5F};
    static const float north[] = {0, 0.875F, 0.875F, 0, -0.875F, -0.875F};
    const vf height = vf_load(job->before[FWL_DRAINAGE_HEIGHT] + at);
    const vf x = vf_load(job->x + at);
    const vf y = vf_load(job->y + at);
    const vf weight = vf_from_int(vi_add(vi_and(dice, vi_set(31)), vi_set(LEAST_WEIGHT)));
    const vf pull = vf_mul(vf_sub(own, height), weight);
    const vm wins = vf_less(met->pull, pull);
    met->pull = vf_max(met->pull, pull);
    met->direction = vf_select(wins, vf_set((float)direction), met->direction);
    met->height = vf_select(wins, height, met->height);
    met->x = vf_select(wins, vf_add(x, vf_set(east[direction] * job->spacing)), met->x);
    met->y = vf_select(wins, vf_add(y, vf_set(north[direction] * job->spacing)), met->y);
    met->base = vf_select(wins, vf_load(job->before[FWL_DRAINAGE_BASE] + at), met->base);

    const vm gives = vf_equal(vf_load(job->before[FWL_DRAINAGE_RECEIVER] + at),
                              vf_set((float)((direction + 3) % 6)));
    const vf area = vf_select(gives, vf_load(job->before[FWL_DRAINAGE_AREA] + at), vf_set(0));
    met->inflow = vf_add(met->inflow, area);
    met->largest_inflow = vf_max(met->largest_inflow, area);

    met->floor = vf_max(met->floor, vf_load(job->before[FWL_DRAINAGE_FLOOR] + at));
    met->lowest = vf_min(met->lowest, height);
    met->sum = vf_add(met->sum, height);
    met->highest = vf_max(met->highest, height);
    met->east = vf_mul_add(height, vf_set(east[direction]), met->east);
    met->north = vf_mul_add(height, vf_set(north[direction]), met->north);
    met->mean_x = vf_add(met->mean_x, x);
    met->mean_y = vf_add(met->mean_y, y);
}

/// The height at x, y of the plane through the neighbours.
FWL_INLINE vf plane_height(const neighbourhood *met, vf x, vf y, float spacing) {
    const vf sixth = vf_set(1.0F / 6);
    const vf tilt = vf_dot(met->east, vf_sub(x, vf_mul(met->mean_x, sixth)), met->north,
                           vf_sub(y, vf_mul(met->mean_y, sixth)));
    return vf_select(vf_less(met->highest, vf_set(FWL_UNDRAINED)),
                     vf_dot(met->sum, sixth, tilt, vf_set(1 / (3 * spacing))), met->highest);
}

/// How many times gentler than a hillside a stream must be. Were all as steep as the rock allows,
/// high ranges would have flat faces, and no valley in them a floor.
FWL_INLINE vf flattening(vf size, vf channel) {
    const vf one = vf_set(1);
    const vf trunk = vf_mul(vf_mul(size, size), vf_set(TRUNK_FLATTENING));
    const vf gully = vf_div(vf_mul(size, channel), vf_add(size, vf_set(GULLY_SIZE)));
    return vf_mul(vf_mul_add(gully, vf_set(GULLY_FLATTENING), one), vf_mul_add(trunk, trunk, one));
}

FWL_INLINE neighbourhood meet_neighbours(const fwl_drainage_job *job, size_t i,
                                         const ptrdiff_t ways[6], vf own) {
    neighbourhood met = {.direction = vf_set(FWL_NO_RECEIVER),
                         .height = own,
                         .base = vf_load(job->before[FWL_DRAINAGE_BASE] + i),
                         .lowest = own};
    vi dice = vi_load(job->dice + i);
    FWL_UNROLL
    for (int direction = 0; direction < 6; direction++) {
        meet_neighbour(&met, job, (size_t)((ptrdiff_t)i + ways[direction]), own, dice, direction);
        dice = vi_shift_right(dice, 5);
    }
    return met;
}

FWL_INLINE void drain_nodes(const fwl_drainage_job *job, size_t i, const ptrdiff_t ways[6]) {
    const vf zero = vf_set(0);
    const vf own = vf_load(job->before[FWL_DRAINAGE_HEIGHT] + i);
    const vf x = vf_load(job->x + i);
    const vf y = vf_load(job->y + i);
    const neighbourhood met = meet_neighbours(job, i, ways, own);
    const vf tributaries =
        vf_min(vf_sub(met.inflow, met.largest_inflow), vf_set(job->largest_tributary));
    const vf area = vf_max(vf_add(vf_add(met.largest_inflow, tributaries),
                                  vf_set(0.875F * job->spacing * job->spacing)),
                           vf_load(job->least_area + i));
    const vf root = vf_sqrt(area);
    const vf size = vf_mul(root, vf_set(job->per_trunk));
    const vf east = vf_sub(met.x, x);
    const vf north = vf_sub(met.y, y);
    const vf length = vf_max(vf_sqrt(vf_dot(east, east, north, north)), vf_set(job->spacing / 8));
    // A stream cuts once it drains more than a hillslope. Above that, ground creeps at one rate.
    const vf hillslope = vf_load(job->hillslope + i);
    const vf channel = vf_div(area, vf_mul_add(hillslope, hillslope, area));
    const vf power = vf_dot(vf_div(root, vf_mul_add(size, vf_set(LOAD), vf_set(1))),
                            vf_mul(channel, channel), hillslope, vf_set(CREEP));
    const vf envelope = vf_load(job->envelope + i);
    const vf erodibility = vf_load(job->erodibility + i);
    const vf base = vf_min(met.base, envelope);
    const vf lifted =
        vf_mul_add(vf_sub(envelope, base), vf_mul(erodibility, vf_set(FWL_UPLIFT)), envelope);
    const vf slope = vf_div(vf_sub(lifted, met.height), vf_mul_add(erodibility, power, length));
    const vf talus = vf_load(job->talus + i);
    const vf climbed = vf_div(vf_max(vf_sub(met.height, base), zero),
                              vf_max(vf_sub(envelope, base), vf_set(1e-3F)));
    const vf foot =
        vf_min(vf_mul_add(vf_add(climbed, size), vf_set(1.5F), vf_set(FOOTSLOPE)), vf_set(1));
    const vf steepest = vf_div(vf_mul(talus, foot), flattening(size, channel));
    const vf eased = vf_div(vf_mul(slope, steepest), vf_add(vf_abs(slope), steepest));
    // Part of the way may cross the floor of a much larger valley.
    const vf width = vf_mul(root, vf_set(job->floor_width));
    const vf flat = vf_mul(
        vf_unit(vf_mul(vf_sub(met.floor, vf_add(width, width)), vf_set(1 / job->spacing))), length);
    const vf rise = vf_dot(eased, vf_sub(length, flat), vf_min(slope, vf_set(FLOOR_SLOPE)), flat);
    const vf crest = vf_min(vf_add(plane_height(&met, x, y, job->spacing), vf_load(job->crest + i)),
                            vf_mul_add(talus, vf_set(job->spacing), met.lowest));
    // Where the sea has cut the land back, spurs end in cliffs and valleys in coves.
    const vf cove = vf_set(COVE * COVE * job->retreat * job->retreat);
    const vf spur = vf_div(vf_mul(cove, vf_sub(length, flat)), vf_mul(vf_add(cove, area), length));
    const vf coast = vf_mul(vf_min(vf_load(job->gradient + i), talus), spur);
    const vf cliff =
        vf_select(vf_less(zero, met.height), zero, vf_mul(coast, vf_set(job->retreat)));
    const vf height =
        vf_max(vf_add(vf_min(vf_add(met.height, rise), crest), cliff),
               vf_dot(length, vf_set(LEAST_STREAM_SLOPE), met.height, vf_set(1 + 0x1p-21F)));
    const vf held =
        vf_select(vf_less(own, vf_set(FWL_UNDRAINED)), vf_max(vf_sub(own, height), zero), zero);
    const vf steepness = vf_mul(vf_max(eased, zero), vf_set(1 / HALF_FLOOR_SLOPE));
    const vf own_floor = vf_div(width, vf_mul_add(steepness, steepness, vf_set(1)));
    vf_store(job->after[FWL_DRAINAGE_HEIGHT] + i,
             vf_min(own, vf_mul_add(held, vf_set(job->damping), height)));
    vf_store(job->after[FWL_DRAINAGE_BASE] + i, base);
    vf_store(job->after[FWL_DRAINAGE_AREA] + i, area);
    vf_store(job->after[FWL_DRAINAGE_RECEIVER] + i, met.direction);
    vf_store(job->after[FWL_DRAINAGE_FLOOR] + i,
             vf_select(vf_less(zero, own),
                       vf_max(own_floor, vf_sub(met.floor, vf_set(job->spacing))), zero));
}

/// Each node takes its steepest neighbour, by randomly weighted drops, as its receiver. Heights
/// only fall, and never to the receiver's, so a node that drains goes on draining.
static void drain(const fwl_drainage_job *job) {
    const ptrdiff_t side = (ptrdiff_t)job->side;
    for (ptrdiff_t row = (ptrdiff_t)job->rim; row < side - (ptrdiff_t)job->rim; row++) {
        const ptrdiff_t odd = row & 1;
        const ptrdiff_t ways[] = {1, side + odd, side + odd - 1, -1, odd - side - 1, odd - side};
        for (ptrdiff_t i = row * side; i < (row + 1) * side; i += LANES) {
            drain_nodes(job, (size_t)i, ways);
        }
    }
}
