// A small game on SDL2 and OpenGL 3.3: a player, chunks from worker threads, and their drawing.
#ifndef WALK_H
#define WALK_H

#include <farwold/farwold_mesh.h>

#include <SDL.h>
#include <stdbool.h>

enum {
    QUADS = 64,
    NEAR_STEP = 4, ///< Coarser chunks have no trees.
    VERTICES = (QUADS + 1) * (QUADS + 1) + 4 * QUADS,
    INDICES = 6 * QUADS * (QUADS + 4),
    MOST_INSTANCES = QUADS * NEAR_STEP * QUADS * NEAR_STEP,
};

typedef struct player {
    double x, y, z;        ///< Of the eye.
    double altitude;       ///< Of the eye, above the ground.
    double heading, pitch; ///< In radians: clockwise from north, and up.
    bool is_flying;
} player;

typedef struct ground_data {
    float positions[VERTICES][3], normals[VERTICES][3], parent_normals[VERTICES][3];
    float parent_heights[VERTICES];
    uint8_t colors[VERTICES][4], parent_colors[VERTICES][4];
} ground_data;

typedef struct water_data {
    float positions[VERTICES][3], flows[VERTICES][3], parent_heights[VERTICES], depths[VERTICES];
} water_data;

/// A chunk, as a worker leaves it.
typedef struct chunk_data {
    ground_data ground;
    water_data water;
    uint32_t indices[INDICES], water_indices[INDICES];
    fwl_instance instances[MOST_INSTANCES];
    uint32_t water_index_count, instance_count;
} chunk_data;

// main.c

/// Ends the program if a call has failed.
void check(fwl_status status, const fwl_error *error);

void *must_have(void *memory);

/// Moves the player so far ahead and to the right, and keeps the eye above the ground.
void move_player(fwl_context *context, player *own, double ahead, double right);

/// What lies in the middle of the view.
fwl_ray_hit pick(fwl_context *context, const player *own);

// streaming.c

void start_streaming(const fwl_world *world);
void stop_streaming(void);

/// Takes the finished chunks, and plans the frame.
/// @return The planner's list, until the next call.
const fwl_list *stream(const player *own, double seconds);

fwl_planner_info streaming_info(void);

// drawing.c

void start_drawing(const fwl_world *world, uint32_t slot_count);

/// @return The bytes that it takes.
uint64_t upload_chunk(uint32_t slot, const chunk_data *data);

void free_chunk(uint32_t slot);
void draw(SDL_Window *window, const player *own, const fwl_list *chunks);

/// To what was drawn in the middle of the window.
double drawn_distance(SDL_Window *window);

// route.c

/// Follows a fixed route, and saves frames in a folder. The project's own checks use it.
void follow_route(SDL_Window *window, fwl_context *context, player *own, const char *folder);

#endif
