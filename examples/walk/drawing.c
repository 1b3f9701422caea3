// Keeping chunks in OpenGL's buffers, and drawing them.
#include "walk.h"

#include "shaders.h"

#include <SDL_opengl.h>
#include <math.h>
#include <stddef.h>

#define HALF_HEIGHT 0.58 ///< The tangent of half the field of view.

// clang-format off
#define FUNCTIONS(F) \
    F(ATTACHSHADER, AttachShader) F(BINDBUFFER, BindBuffer) F(BINDVERTEXARRAY, BindVertexArray) \
    F(BUFFERDATA, BufferData) F(COMPILESHADER, CompileShader) F(CREATEPROGRAM, CreateProgram) \
    F(CREATESHADER, CreateShader) F(DELETEBUFFERS, DeleteBuffers) \
    F(DELETEVERTEXARRAYS, DeleteVertexArrays) F(DRAWARRAYSINSTANCED, DrawArraysInstanced) \
    F(ENABLEVERTEXATTRIBARRAY, EnableVertexAttribArray) F(GENBUFFERS, GenBuffers) \
    F(GENVERTEXARRAYS, GenVertexArrays) F(GETPROGRAMINFOLOG, GetProgramInfoLog) \
    F(GETPROGRAMIV, GetProgramiv) F(GETUNIFORMLOCATION, GetUniformLocation) \
    F(LINKPROGRAM, LinkProgram) F(SHADERSOURCE, ShaderSource) F(UNIFORM1I, Uniform1i) \
    F(UNIFORM4FV, Uniform4fv) F(UNIFORMMATRIX3FV, UniformMatrix3fv) \
    F(USEPROGRAM, UseProgram) F(VERTEXATTRIBDIVISOR, VertexAttribDivisor) \
    F(VERTEXATTRIBPOINTER, VertexAttribPointer) F(UNIFORM2I, Uniform2i)
#define DECLARE(TYPE, name) static PFNGL##TYPE##PROC gl##name;
#define LOAD(TYPE, name) *(void **)&gl##name = must_have(SDL_GL_GetProcAddress("gl" #name));
// clang-format on

FUNCTIONS(DECLARE)

typedef struct gpu_chunk {
    GLuint arrays[WATER + 1]; ///< By part.
    GLsizei counts[WATER + 1];
    GLuint buffers[16];
    GLsizei buffer_count;
    uint64_t bytes;
} gpu_chunk;

static gpu_chunk *slots;
static gpu_chunk shared; ///< Has the indices of every chunk but the finest, which have caves.
static GLuint program, sky_array;

static GLint uniform(const char *name) {
    return glGetUniformLocation(program, name);
}

static void link_program(void) {
    program = glCreateProgram();
    for (int n = 0; n < 2; n++) {
        const GLuint shader = glCreateShader(n ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, &(const char *){n ? FRAGMENT_SHADER : VERTEX_SHADER}, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    GLint is_linked = 0;
    fwl_error error;
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    glGetProgramInfoLog(program, sizeof error.message, NULL, error.message);
    check(is_linked ? FWL_OK : FWL_ERROR_UNSUPPORTED, &error);
    glUseProgram(program);
}

static fwl_entry tile_of(const fwl_world *world, uint32_t resource) {
    fwl_link link = {.size = sizeof link};
    fwl_entry tile = {.size = sizeof tile, .text = ""};
    for (uint32_t n = 0;
         fwl_world_get_link(world, FWL_KIND_RESOURCE, resource, n, &link, NULL) == FWL_OK; n++) {
        if (link.role == FWL_ROLE_TILE) {
            fwl_world_get_entry(world, FWL_KIND_TILE, link.index, &tile, NULL);
        }
    }
    return tile;
}

static float profile_of(const char *sprite) {
    static const struct {
        const char *sprite;
        float profile;
    } plants[] = {{"conifer", CONIFER}, {"tree", TREE}, {"palm", TREE}, {"bush", BUSH},
                  {"fern", BUSH},       {"reed", BUSH}, {"vine", BUSH}};
    for (size_t n = 0; n < SDL_arraysize(plants); n++) {
        if (SDL_strcmp(sprite, plants[n].sprite) == 0) {
            return plants[n].profile;
        }
    }
    return ROCK;
}

/// A resource takes the colour of its tile, and a profile by the tile's sprite.
static void describe_props(const fwl_world *world) {
    float props[2][MOST_ENTRIES][4];
    for (uint32_t n = 0; n < MOST_ENTRIES; n++) {
        const fwl_entry tile = tile_of(world, n);
        fwl_entry structure = {.size = sizeof structure};
        fwl_world_get_entry(world, FWL_KIND_STRUCTURE, n, &structure, NULL);
        for (int i = 0; i < 3; i++) {
            props[0][n][i] = (float)(tile.color >> (16 - 8 * i) & 0xFF) / 255;
            props[1][n][i] = (float)(structure.color >> (16 - 8 * i) & 0xFF) / 255;
        }
        props[0][n][3] = profile_of(tile.text);
        props[1][n][3] = BUILDING;
    }
    glUniform4fv(uniform("props"), 2 * MOST_ENTRIES, **props);
}

void start_drawing(const fwl_world *world, uint32_t slot_count) {
    FUNCTIONS(LOAD)
    slots = must_have(SDL_calloc(slot_count, sizeof *slots));
    link_program();
    describe_props(world);
    glGenVertexArrays(1, &sky_array);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glDepthFunc(GL_LEQUAL);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

static void add_buffer(gpu_chunk *own, GLenum target, const void *data, size_t count,
                       size_t bytes) {
    glGenBuffers(1, &own->buffers[own->buffer_count]);
    glBindBuffer(target, own->buffers[own->buffer_count++]);
    glBufferData(target, (GLsizeiptr)(count * bytes), data, GL_STATIC_DRAW);
    own->bytes += count * bytes;
}

/// With a stride, it is an instance's.
static void attribute(GLuint index, GLint size, GLenum type, GLsizei stride, size_t offset) {
    glEnableVertexAttribArray(index);
    glVertexAttribPointer(index, size, type, type == GL_UNSIGNED_BYTE, stride,
                          (void *)offset); // NOLINT(performance-no-int-to-ptr)
    glVertexAttribDivisor(index, stride > 0);
}

static void add_attribute(gpu_chunk *own, GLuint index, GLint size, GLenum type, const void *data,
                          size_t count) {
    add_buffer(own, GL_ARRAY_BUFFER, data, count * (size_t)size,
               type == GL_FLOAT ? sizeof(float) : 1);
    attribute(index, size, type, 0, 0);
}

static void upload_ground(gpu_chunk *own, const fwl_mesh *mesh, bool is_finest) {
    glBindVertexArray(own->arrays[GROUND]);
    if (is_finest || shared.buffer_count == 0) {
        add_buffer(is_finest ? own : &shared, GL_ELEMENT_ARRAY_BUFFER, mesh->indices,
                   mesh->index_count, sizeof(uint32_t));
    } else {
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, shared.buffers[0]);
    }
    add_attribute(own, 0, 3, GL_FLOAT, mesh->positions, mesh->vertex_count);
    add_attribute(own, 1, 1, GL_FLOAT, mesh->parent_heights, mesh->vertex_count);
    add_attribute(own, 2, 3, GL_FLOAT, mesh->normals, mesh->vertex_count);
    add_attribute(own, 3, 3, GL_FLOAT, mesh->parent_normals, mesh->vertex_count);
    add_attribute(own, 4, 4, GL_UNSIGNED_BYTE, mesh->colors, mesh->vertex_count);
    add_attribute(own, 5, 4, GL_UNSIGNED_BYTE, mesh->parent_colors, mesh->vertex_count);
}

static void upload_water(gpu_chunk *own, const fwl_mesh *mesh) {
    glBindVertexArray(own->arrays[WATER]);
    add_buffer(own, GL_ELEMENT_ARRAY_BUFFER, mesh->water_indices, mesh->water_index_count,
               sizeof(uint32_t));
    add_attribute(own, 0, 3, GL_FLOAT, mesh->water_positions, mesh->water_vertex_count);
    add_attribute(own, 1, 1, GL_FLOAT, mesh->water_parent_heights, mesh->water_vertex_count);
    add_attribute(own, 2, 3, GL_FLOAT, mesh->water_flows, mesh->water_vertex_count);
    add_attribute(own, 3, 1, GL_FLOAT, mesh->water_depths, mesh->water_vertex_count);
    add_attribute(own, 4, 1, GL_UNSIGNED_BYTE, mesh->water_daylights, mesh->water_vertex_count);
}

static void upload_props(gpu_chunk *own, const fwl_list *instances) {
    enum { STRIDE = sizeof(fwl_instance) };
    glBindVertexArray(own->arrays[PROPS]);
    add_buffer(own, GL_ARRAY_BUFFER, instances->elements, instances->count, STRIDE);
    attribute(0, 3, GL_FLOAT, STRIDE, offsetof(fwl_instance, position));
    attribute(1, 1, GL_FLOAT, STRIDE, offsetof(fwl_instance, parent_height));
    attribute(2, 2, GL_FLOAT, STRIDE, offsetof(fwl_instance, rotation));
    attribute(3, 2, GL_UNSIGNED_INT, STRIDE, offsetof(fwl_instance, kind));
}

uint64_t upload_chunk(const fwl_chunk *chunk, const chunk_data *data) {
    gpu_chunk *own = &slots[chunk->slot];
    *own =
        (gpu_chunk){.counts = {0, (GLsizei)data->mesh.index_count, (GLsizei)data->instances.count,
                               (GLsizei)data->mesh.water_index_count}};
    glGenVertexArrays(WATER + 1, own->arrays);
    upload_ground(own, &data->mesh, chunk->lod == 0);
    if (own->counts[WATER]) {
        upload_water(own, &data->mesh);
    }
    if (own->counts[PROPS]) {
        upload_props(own, &data->instances);
    }
    return own->bytes;
}

void free_chunk(uint32_t slot) {
    glDeleteVertexArrays(WATER + 1, slots[slot].arrays);
    glDeleteBuffers(slots[slot].buffer_count, slots[slot].buffers);
}

static void draw_part(const player *own, const fwl_chunk *chunk, int part) {
    // The subtraction is in doubles, so the floats are small at any distance from the origin.
    const double side = chunk->step * QUADS;
    const double x = (double)chunk->first_column * chunk->step - own->x;
    const double y = (double)chunk->first_row * chunk->step - own->y;
    const bool is_behind = (x + side / 2) * sin(own->heading) + (y + side / 2) * cos(own->heading) <
                           -side - own->altitude;
    const GLsizei count = slots[chunk->slot].counts[part];
    if (chunk->action != FWL_ACTION_SHOW || count == 0 || (is_behind && fabs(own->pitch) < 0.5)) {
        return;
    }
    glUniform4fv(uniform("chunk"), 1,
                 (const float[]){(float)x, (float)y, (float)-own->z, (float)side});
    glUniform4fv(uniform("morph"), 1, chunk->morph);
    glBindVertexArray(slots[chunk->slot].arrays[part]);
    if (part == PROPS) {
        glUniform2i(uniform("is_last"), chunk->step == NEAR_STEP, chunk->step == 4 * NEAR_STEP);
        glDrawArraysInstanced(GL_TRIANGLES, 0, PROP_VERTICES, count);
    } else {
        glDrawElements(GL_TRIANGLES, count, GL_UNSIGNED_INT, NULL);
    }
}

void draw(SDL_Window *window, const player *own, const fwl_list *chunks) {
    int width = 0;
    int height = 0;
    SDL_GL_GetDrawableSize(window, &width, &height);
    glViewport(0, 0, width, height);
    glClear(GL_DEPTH_BUFFER_BIT);
    const float east = (float)sin(own->heading);
    const float north = (float)cos(own->heading);
    const float up = (float)sin(own->pitch);
    const float level = (float)cos(own->pitch);
    const float tall = (float)(1 / HALF_HEIGHT);
    const float wide = tall * (float)height / (float)width;
    const float view[3][3] = {{wide * north, -wide * east, 0},
                              {-tall * up * east, -tall * up * north, tall * level},
                              {level * east, level * north, up}};
    glUniformMatrix3fv(uniform("view"), 1, GL_TRUE, *view);
    glUniform4fv(uniform("drift"), 1,
                 (const float[]){(float)fmod(own->x, 1024), (float)fmod(own->y, 1024),
                                 (float)fmod(own->z, 1024), (float)SDL_GetTicks() / 1000});
    glUniform1i(uniform("part"), SKY);
    glBindVertexArray(sky_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    for (int part = GROUND; part <= WATER; part++) {
        glUniform1i(uniform("part"), part);
        for (uint64_t n = 0; n < chunks->count; n++) {
            draw_part(own, (const fwl_chunk *)chunks->elements + n, part);
        }
    }
}

double drawn_distance(SDL_Window *window) {
    int width = 0;
    int height = 0;
    float depth = 0;
    SDL_GL_GetDrawableSize(window, &width, &height);
    glReadPixels(width / 2, height / 2, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
    return exp2(depth * DEPTH_RANGE) - 1;
}
