// A small game on SDL2 and OpenGL 3.3: a player, chunks from worker threads, and their drawing.
#ifndef WALK_H
#define WALK_H

#include <farwold/farwold_mesh.h>

#include <SDL.h>
#include <stdbool.h>

enum {
    QUADS = 64,
    NEAR_STEP = 4, ///< Coarser chunks have no trees.
    MOST_INSTANCES = QUADS * NEAR_STEP * QUADS * NEAR_STEP,
};

#define DEGREES 57.29578 ///< In a radian.

typedef struct player {
    double x, y, z;        ///< Of the eye.
    double altitude;       ///< Of the eye, above the floor.
    double rise;           ///< In units a second.
    double heading, pitch; ///< In radians: clockwise from north, and up.
    bool is_flying;
} player;

/// A chunk, as a worker leaves it.
typedef struct chunk_data {
    fwl_mesh mesh; ///< Its buffers follow this struct.
    fwl_list instances;
} chunk_data;

// main.c

/// Ends the program if a call has failed.
void check(fwl_status status, const fwl_error *error);

void *must_have(void *memory);

// player.c

/// Puts the player on the highest ground there.
void place_player(fwl_context *context, player *own, double x, double y);

/// Puts the player before the nearest cave, facing it.
/// @return false if there is none.
bool go_to_cave(fwl_context *context, player *own);

/// Puts the player at what is in the middle of the view.
void jump_to_view(fwl_context *context, player *own);

/// Moves the player so far ahead and to the right, along walls, over floors and under roofs.
void move_player(fwl_context *context, player *own, double ahead, double right, double seconds);

/// What lies in the middle of the view.
fwl_ray_hit pick(fwl_context *context, const player *own);

// editing.c

void start_editing(const fwl_world *world);
void stop_editing(void);

/// @return A snapshot for a job, which the caller destroys.
fwl_edits *copy_edits(void);

/// Digs at what is in the middle of the view, if it is in reach.
void dig(fwl_context *context, const player *own);

/// These report a failure, and the game goes on.
void save_edits(const char *path);
void load_edits(fwl_context *context, const char *path);

// streaming.c

void start_streaming(const fwl_world *world);
void stop_streaming(void);

/// Takes the finished chunks, and plans the frame.
/// @return The planner's list, until the next call.
const fwl_list *stream(const player *own, double seconds);

/// Builds the chunks there again, or with NULL all of them.
void refresh(const fwl_area *changed);

fwl_planner_info streaming_info(void);

// drawing.c

void start_drawing(const fwl_world *world, uint32_t slot_count);

/// @return The bytes that it takes.
uint64_t upload_chunk(const fwl_chunk *chunk, const chunk_data *data);

void free_chunk(uint32_t slot);
void draw(SDL_Window *window, const player *own, const fwl_list *chunks);

/// To what was drawn in the middle of the window.
double drawn_distance(SDL_Window *window);

// route.c

/// Follows a fixed route, and saves frames in a folder. The project's own checks use it.
void follow_route(SDL_Window *window, fwl_context *context, player *own, const char *folder);

#endif
