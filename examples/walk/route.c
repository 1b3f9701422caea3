// A fixed route: a walk and then a flight, or in a world with caves, a walk into one and some
// digging. At the end of each leg it saves a frame, often in the middle of a change of level, and
// prints what a ray and the picture have in the middle of the view.
#include "walk.h"

#include <SDL_opengl.h>
#include <math.h>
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

static const fwl_list *settle(const player *own) {
    const fwl_list *chunks = NULL;
    do {
        chunks = stream_and_wait(own, 1);
    } while (!streaming_info().is_settled);
    return chunks;
}

static void end_leg(SDL_Window *window, fwl_context *context, const player *own,
                    const fwl_list *chunks, const char *folder) {
    static int number;
    draw(window, own, chunks);
    save_frame(window, folder, number);
    printf("%d %.2f %.2f %.2f\n", number++, pick(context, own).distance, drawn_distance(window),
           own->z);
}

/// Turns a little towards the longest view that slopes down.
static void follow_passage(fwl_context *context, player *own) {
    double pull = 0;
    double sum = 0;
    for (int n = -6; n <= 6; n++) {
        player turned = *own;
        turned.heading += 0.2 * n;
        turned.pitch = -0.2;
        const double weight = pow(fmin(pick(context, &turned).distance, 20), 3);
        pull += 0.2 * n * weight;
        sum += weight;
    }
    own->heading += 0.4 * pull / fmax(sum, 1);
}

static void explore_cave(SDL_Window *window, fwl_context *context, player *own,
                         const char *folder) {
    static const int STRIDES[] = {0, 50, 100, 150};
    own->pitch = -0.5; // A shallower ray would graze a floor that slopes down.
    for (size_t leg = 0; leg < SDL_arraysize(STRIDES); leg++) {
        for (int n = 0; n < STRIDES[leg]; n++) {
            if (leg > 1 || n > 20) {
                follow_passage(context, own);
            }
            move_player(context, own, 0.5, 0, FRAME_SECONDS);
        }
        end_leg(window, context, own, settle(own), folder);
    }
    // It saves, digs, saves again, and loads the first and then the second.
    char paths[2][4096];
    own->heading += 1.2;
    own->pitch = 0;
    for (int n = 0; n < 4; n++) {
        snprintf(paths[n % 2], sizeof *paths, "%s/%d.edits", folder, n % 2);
        for (int stroke = 0; stroke < 2 && n == 1; stroke++) {
            dig(context, own);
        }
        if (n < 2) {
            save_edits(paths[n]);
        } else {
            load_edits(context, paths[n % 2]);
        }
        end_leg(window, context, own, settle(own), folder);
    }
}

void follow_route(SDL_Window *window, fwl_context *context, player *own, const char *folder) {
    if (go_to_cave(context, own)) {
        explore_cave(window, context, own, folder);
        return;
    }
    static const struct {
        double speed, turn, climb, pitch;
    } legs[] = {
        {0, 3.5, 0, -0.12}, {20, 0.6, 0, -0.15}, {100, -0.6, 0.4, -0.25}, {100, 1.5, 0.6, -0.35}};
    settle(own);
    for (int n = 0; n < (int)SDL_arraysize(legs); n++) {
        const fwl_list *chunks = NULL;
        own->heading += legs[n].turn;
        own->pitch = legs[n].climb;
        own->is_flying = legs[n].climb > 0;
        for (int frame = 0; frame < 20; frame++) {
            move_player(context, own, legs[n].speed * FRAME_SECONDS, 0, FRAME_SECONDS);
            chunks = stream_and_wait(own, FRAME_SECONDS);
        }
        own->pitch = legs[n].pitch;
        end_leg(window, context, own, chunks, folder);
    }
}
