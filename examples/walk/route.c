// A fixed route: a walk, and then a flight. At the end of each leg it saves a frame, often in the
// middle of a change of level, and prints what a ray and the picture have in the middle of the
// view.
#include "walk.h"

#include <SDL_opengl.h>
#include <stdio.h>

#define FRAME_SECONDS 0.1

static void save_frame(SDL_Window *window, const char *folder, int number) {
    int width = 0;
    int height = 0;
    char path[4096];
    SDL_GL_GetDrawableSize(window, &width, &height);
    SDL_Surface *frame =
        must_have(SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_RGB24));
    for (int row = 0; row < height; row++) {
        glReadPixels(0, height - 1 - row, width, 1, GL_RGB, GL_UNSIGNED_BYTE,
                     (char *)frame->pixels + (ptrdiff_t)row * frame->pitch);
    }
    snprintf(path, sizeof path, "%s/%d.bmp", folder, number);
    must_have(SDL_SaveBMP(frame, path) == 0 ? frame : NULL);
    SDL_FreeSurface(frame);
}

/// Plans one frame, and waits for its jobs, so that the route is the same on any machine.
static const fwl_list *stream_and_wait(const player *own, double seconds) {
    const fwl_list *chunks = stream(own, seconds);
    for (; streaming_info().jobs > 0; chunks = stream(own, 0)) {
        SDL_Delay(1);
    }
    return chunks;
}

void follow_route(SDL_Window *window, fwl_context *context, player *own, const char *folder) {
    static const struct {
        double speed, turn, climb, pitch;
    } legs[] = {
        {0, 3.5, 0, -0.12}, {20, 0.6, 0, -0.15}, {100, -0.6, 0.4, -0.25}, {100, 1.5, 0.6, -0.35}};
    move_player(context, own, 0, 0);
    do {
        stream_and_wait(own, 1);
    } while (!streaming_info().is_settled);
    for (int n = 0; n < (int)SDL_arraysize(legs); n++) {
        const fwl_list *chunks = NULL;
        own->heading += legs[n].turn;
        own->pitch = legs[n].climb;
        own->is_flying = legs[n].climb > 0;
        for (int frame = 0; frame < 20; frame++) {
            move_player(context, own, legs[n].speed * FRAME_SECONDS, 0);
            chunks = stream_and_wait(own, FRAME_SECONDS);
        }
        own->pitch = legs[n].pitch;
        draw(window, own, chunks);
        save_frame(window, folder, n);
        printf("%d %.2f %.2f\n", n, pick(context, own).distance, drawn_distance(window));
    }
}
