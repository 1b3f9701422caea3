// Walks through a world. Usage: walk RECIPE [SEED [X Y [FOLDER]]]
// W, A, S and D move, and the mouse looks. Shift runs, Space jumps, F flies, C goes to a cave, and
// a left click to what is in the middle of the view. A right click digs, F5 saves what was dug, F9
// loads it, and Escape quits. With a folder, it follows route.c instead.
#include "walk.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define SAVE_FILE "walk.edits"
#define JUMP_SPEED 7
#define RADIANS_PER_PIXEL 0.0025

void check(fwl_status status, const fwl_error *error) {
    if (status != FWL_OK) {
        fprintf(stderr, "walk: %s\n", error->message);
        exit(1);
    }
}

void *must_have(void *memory) {
    if (!memory) {
        fprintf(stderr, "walk: %s\n", SDL_GetError());
        exit(1);
    }
    return memory;
}

static void take_key(fwl_context *context, player *own, SDL_Scancode key) {
    own->is_flying ^= key == SDL_SCANCODE_F;
    if (key == SDL_SCANCODE_SPACE && own->rise == 0) {
        own->rise = JUMP_SPEED;
    } else if (key == SDL_SCANCODE_C) {
        go_to_cave(context, own);
    } else if (key == SDL_SCANCODE_F5) {
        save_edits(SAVE_FILE);
    } else if (key == SDL_SCANCODE_F9) {
        load_edits(context, SAVE_FILE);
    }
}

/// @return false to quit.
static bool take_input(fwl_context *context, player *own, double seconds) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        const SDL_Scancode key = event.type == SDL_KEYDOWN && !event.key.repeat
                                     ? event.key.keysym.scancode
                                     : SDL_SCANCODE_UNKNOWN;
        if (event.type == SDL_QUIT || key == SDL_SCANCODE_ESCAPE) {
            return false;
        }
        take_key(context, own, key);
        if (event.type == SDL_MOUSEMOTION) {
            own->heading += event.motion.xrel * RADIANS_PER_PIXEL;
            own->pitch = fmin(fmax(own->pitch - event.motion.yrel * RADIANS_PER_PIXEL, -1.3), 1.3);
        } else if (event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_RIGHT) {
            dig(context, own);
        } else if (event.type == SDL_MOUSEBUTTONDOWN) {
            jump_to_view(context, own);
        }
    }
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    const double way =
        seconds * (own->is_flying ? 50 : 5) * (SDL_GetModState() & KMOD_SHIFT ? 4 : 1);
    const double level = own->is_flying ? cos(own->pitch) : 1;
    move_player(context, own, way * level * (held[SDL_SCANCODE_W] - held[SDL_SCANCODE_S]),
                way * (held[SDL_SCANCODE_D] - held[SDL_SCANCODE_A]), seconds);
    return true;
}

static void show_place(SDL_Window *window, const player *own) {
    char title[128];
    snprintf(title, sizeof title, "Farwold: x %.1f, y %.1f, %.1f up, heading %.0f, pitch %.0f",
             own->x, own->y, own->altitude, own->heading * DEGREES, own->pitch * DEGREES);
    SDL_SetWindowTitle(window, title);
}

static void play(SDL_Window *window, fwl_context *context, player *own) {
    SDL_SetRelativeMouseMode(SDL_TRUE);
    bool is_loading = true;
    double seconds = 0;
    for (Uint32 before = SDL_GetTicks(); take_input(context, own, seconds);) {
        // Until the first view is whole, nothing waits for a morph.
        draw(window, own, stream(own, is_loading ? 1 : seconds));
        SDL_GL_SwapWindow(window);
        show_place(window, own);
        is_loading &= !streaming_info().is_settled && before < 10000;
        const Uint32 now = SDL_GetTicks();
        seconds = (now - before) / 1000.0;
        before = now;
    }
}

static SDL_Window *open_window(void) {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_Window *window =
        must_have(SDL_CreateWindow("Farwold", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 1280,
                                   720, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE));
    must_have(SDL_GL_CreateContext(window));
    SDL_GL_SetSwapInterval(1);
    return window;
}

static double read_number(const char *text) {
    char *end = NULL;
    const double number = strtod(text, &end);
    if (end == text || *end) {
        fprintf(stderr, "walk: \"%s\" is not a number\n", text);
        exit(2);
    }
    return number;
}

int main(int count, char **arguments) {
    if (count < 2 || count == 4 || count > 6) {
        fputs("Usage: walk RECIPE [SEED [X Y [FOLDER]]]\n", stderr);
        return 2;
    }
    size_t bytes = 0;
    char *text =
        must_have(SDL_LoadFile_RW(must_have(SDL_RWFromFile(arguments[1], "rb")), &bytes, 1));
    const fwl_recipe_options options = {.size = sizeof options, .file_name = arguments[1]};
    fwl_recipe *recipe = NULL;
    fwl_world *world = NULL;
    fwl_context *context = NULL;
    fwl_error error;
    check(fwl_recipe_parse(text, bytes, &options, &recipe, &error), &error);
    check(fwl_world_create(recipe, count > 2 ? fwl_seed_from_text(arguments[2]) : 1, NULL, &world,
                           &error),
          &error);
    check(fwl_context_create(world, NULL, &context, &error), &error);
    SDL_free(text);

    fwl_feature start = {.size = sizeof start};
    if (count > 4) {
        start.x = read_number(arguments[3]);
        start.y = read_number(arguments[4]);
    } else {
        check(fwl_locate(context, &(fwl_quest){.size = sizeof(fwl_quest), .name = "spawn"}, &start,
                         &error),
              &error);
    }
    player own = {0};
    place_player(context, &own, start.x, start.y);
    SDL_Window *window = open_window();
    start_editing(world);
    start_streaming(world);
    if (count > 5) {
        follow_route(window, context, &own, arguments[5]);
    } else {
        play(window, context, &own);
    }
    stop_streaming();
    stop_editing();
    fwl_context_destroy(context);
    fwl_world_destroy(world);
    fwl_recipe_destroy(recipe);
    SDL_Quit();
    return 0;
}
