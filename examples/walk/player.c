// Moving the player, who feels for walls, floors and roofs with rays.
#include "walk.h"

#include <math.h>

#define EYE_HEIGHT 1.7
#define KNEE_DEPTH 0.9 ///< Under the eye.
#define BODY_RADIUS 0.45
#define LEAST_ROOM 1.4 ///< From the floor or the water to the roof.
#define LONGEST_STRIDE 0.25
#define STEEPEST_FLOOR 0.5 ///< The least z of its normal.
#define GRAVITY 18

static fwl_ray_hit cast(fwl_context *context, fwl_ray ray) {
    fwl_ray_hit hit = {.size = sizeof hit};
    fwl_error error;
    ray.size = sizeof ray;
    check(fwl_raycast(context, &ray, 1, &hit, &error), &error);
    return hit;
}

fwl_ray_hit pick(fwl_context *context, const player *own) {
    const double level = cos(own->pitch);
    return cast(context, (fwl_ray){.origin = {own->x, own->y, own->z},
                                   .direction = {level * sin(own->heading),
                                                 level * cos(own->heading), sin(own->pitch)}});
}

/// Straight up or down from the eye.
static double room_along(fwl_context *context, const player *own, double up, double length) {
    return cast(context, (fwl_ray){.origin = {own->x, own->y, own->z},
                                   .direction = {0, 0, up},
                                   .length = length})
        .distance;
}

void place_player(fwl_context *context, player *own, double x, double y) {
    own->x = x;
    own->y = y;
    own->z = 5e4;
    own->z += EYE_HEIGHT - room_along(context, own, -1, FWL_MAX_RAY_LENGTH);
    own->altitude = EYE_HEIGHT;
    own->rise = 0;
}

bool go_to_cave(fwl_context *context, player *own) {
    const fwl_quest quest = {sizeof quest, .name = "cave", .x = own->x, .y = own->y};
    fwl_feature mouth = {.size = sizeof mouth};
    if (fwl_locate(context, &quest, &mouth, NULL) != FWL_OK) {
        return false;
    }
    own->heading = (90 - mouth.rotation) / DEGREES;
    place_player(context, own, mouth.x - 8 * sin(own->heading), mouth.y - 8 * cos(own->heading));
    own->pitch = atan2(mouth.height + EYE_HEIGHT - own->z, 8);
    return true;
}

void jump_to_view(fwl_context *context, player *own) {
    const fwl_ray_hit hit = pick(context, own);
    if (hit.type != FWL_HIT_NOTHING) {
        own->x = hit.position[0] + BODY_RADIUS * hit.normal[0];
        own->y = hit.position[1] + BODY_RADIUS * hit.normal[1];
        own->z = hit.position[2] + BODY_RADIUS * hit.normal[2];
    }
}

/// Takes out of a stride the part that goes into a wall. Twice, for a corner, and then it stops.
static void slide(fwl_context *context, const player *own, double stride[2]) {
    for (int n = 0; n < 6 && (stride[0] != 0 || stride[1] != 0); n++) {
        const bool is_knee = n % 2;
        const fwl_ray_hit hit =
            cast(context, (fwl_ray){.flags = FWL_RAY_THROUGH_WATER,
                                    .origin = {own->x, own->y, own->z - KNEE_DEPTH * is_knee},
                                    .direction = {stride[0], stride[1], 0},
                                    .length = LONGEST_STRIDE + BODY_RADIUS});
        const double *out = hit.normal;
        const double into = stride[0] * out[0] + stride[1] * out[1];
        if (into < 0 && !(is_knee && out[2] >= STEEPEST_FLOOR)) {
            const double share = into / (out[0] * out[0] + out[1] * out[1]);
            stride[0] = n < 4 ? stride[0] - share * out[0] : 0;
            stride[1] = n < 4 ? stride[1] - share * out[1] : 0;
        }
    }
}

/// Climbs or falls, as far as the floor and the roof allow. Under a low roof the player stoops.
static void move_up(fwl_context *context, player *own, double climb) {
    const double below = room_along(context, own, -1, FWL_MAX_RAY_LENGTH);
    const bool stays_down = !own->is_flying && own->rise <= 0 && below < EYE_HEIGHT + 0.5;
    double move = stays_down ? EYE_HEIGHT - below : fmax(climb, EYE_HEIGHT - below);
    if (move > 0 && below > 0) { // An eye in rock or water just rises.
        move = fmin(move, room_along(context, own, 1, move + BODY_RADIUS) - BODY_RADIUS);
        move = fmax(move, -below / 2);
    }
    own->rise = stays_down || own->is_flying || move < climb - 1e-9 ? 0 : own->rise;
    own->z += move;
    own->altitude = below + move;
}

void move_player(fwl_context *context, player *own, double ahead, double right, double seconds) {
    const int strides = (int)fmin(hypot(ahead, right) / LONGEST_STRIDE + 1, 1000);
    for (int n = 0; n < strides; n++) {
        double stride[] = {(ahead * sin(own->heading) + right * cos(own->heading)) / strides,
                           (ahead * cos(own->heading) - right * sin(own->heading)) / strides};
        slide(context, own, stride);
        player next = *own;
        next.x += stride[0];
        next.y += stride[1];
        if (room_along(context, &next, -1, LEAST_ROOM) +
                room_along(context, &next, 1, LEAST_ROOM) >=
            LEAST_ROOM) {
            *own = next;
        }
        own->rise -= GRAVITY * seconds / strides;
        move_up(context, own,
                (own->is_flying ? ahead * tan(own->pitch) : own->rise * seconds) / strides);
    }
}
