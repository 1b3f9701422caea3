// One program draws the sky, the ground, the props and the water. Places are from the eye.
#ifndef WALK_SHADERS_H
#define WALK_SHADERS_H

enum { SKY, GROUND, PROPS, WATER };

/// A prop is a profile, turned round its axis.
enum { CONIFER, TREE, BUSH, ROCK, BUILDING };
enum {
    MOST_ENTRIES = 64, ///< Of resources, and of structures.
    PROP_SIDES = 6,
    PROP_BANDS = 5,
    PROP_VERTICES = 6 * PROP_SIDES * PROP_BANDS
};

/// The depth is the logarithm of the distance, over this.
#define DEPTH_RANGE 16.0

// clang-format off
#define GLSL(...) "#version 330 core\n" #__VA_ARGS__

static const char VERTEX_SHADER[] = GLSL(
    layout(location = 0) in vec3 position;
    layout(location = 1) in float parent_height;
    layout(location = 2) in vec3 normal;        // Of water: its flow. Of a prop: rotation and scale.
    layout(location = 3) in vec3 parent_normal; // Of water: its depth. Of a prop: kind and index.
    layout(location = 4) in vec3 color;
    layout(location = 5) in vec3 parent_color;
    uniform int part;
    uniform mat3 view;    // Right and up over their half widths, and ahead.
    uniform vec4 chunk;   // Its corner, and its side.
    uniform vec4 morph;
    uniform bvec2 is_last;   // Whether coarser chunks have no resources, and no structures.
    uniform vec4 props[128]; // By resource, and then by structure: a colour, and a profile.
    out vec3 place;
    out vec3 facing;
    out vec3 tint;

    const vec2 PROFILES[30] = vec2[](
        vec2(.3, -1), vec2(.25, 2), vec2(2.6, 2), vec2(1.2, 7.5), vec2(1.8, 7.4), vec2(0, 15),
        vec2(.4, -1), vec2(.3, 4), vec2(2.8, 4.8), vec2(3.8, 7.2), vec2(2.6, 10), vec2(0, 11.2),
        vec2(0, -.2), vec2(.4, -.1), vec2(.9, .3), vec2(1, .8), vec2(.6, 1.3), vec2(0, 1.4),
        vec2(0, -.6), vec2(.7, -.5), vec2(1, 0), vec2(.9, .4), vec2(.5, .75), vec2(0, .8),
        vec2(.4, -.1), vec2(.4, .15), vec2(.45, .14), vec2(.1, .29), vec2(.1, .35), vec2(0, .4));

    void shape_prop(float share) {
        int kind = int(parent_normal.x) - 5; // From FWL_KIND_RESOURCE.
        vec4 prop = props[64 * kind + min(int(parent_normal.y), 63)];
        int corner = int[](0, 1, 3, 0, 3, 2)[gl_VertexID % 6];
        int side = (gl_VertexID / 6 + corner % 2) % 6;
        int band = gl_VertexID / 36;
        vec2 ring = PROFILES[6 * int(prop.a) + band + corner / 2];
        float angle = radians(normal.x + 60 * side);
        ring.x *= 1 + 0.18 * (1 - kind) * sin(angle * 40 + ring.y * 5);
        float scale = normal.y * (is_last[kind] ? share : 1);
        place += scale * vec3(ring.x * cos(angle), ring.x * sin(angle), ring.y);
        tint = prop.rgb * (1 + 0.15 * sin(normal.x));
        if (band == 0) { // A trunk, or walls.
            tint = prop.a < 2 ? vec3(.33, .25, .18) : kind == 1 ? vec3(.75, .72, .66) : tint;
        }
    }

    void main() {
        vec2 within = position.xy / chunk.w;
        float share = mix(mix(morph.x, morph.y, within.x), mix(morph.z, morph.w, within.x), within.y);
        place = chunk.xyz + vec3(position.xy, mix(parent_height, position.z, share));
        facing = part == 1 ? mix(parent_normal, normal, share) : normal;
        tint = part == 1 ? mix(parent_color, color, share) : parent_normal;
        if (part == 2) {
            shape_prop(share);
        } else if (part == 0) {
            place = inverse(view) * vec3(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 1);
        }
        vec3 seen = view * place;
        gl_Position = vec4(seen.xy, seen.z - 0.4, seen.z);
    }
);

static const char FRAGMENT_SHADER[] = GLSL(
    uniform int part;
    uniform vec3 drift; // The eye's x and y within 1,024, and the time.
    in vec3 place;
    in vec3 facing;
    in vec3 tint;
    out vec4 pixel;

    const vec3 SUN = normalize(vec3(.75, -.45, .5));

    vec3 sky(float up) {
        return mix(vec3(.6, .72, .86), vec3(.13, .3, .7), sqrt(max(up, 0)));
    }

    // From -1 to 1, and the same every 1,024 units.
    float noise(vec2 at, float size) {
        vec2 cell = floor(at / size);
        vec2 t = smoothstep(0, 1, at / size - cell);
        vec4 x = mod(cell.xxxx + vec4(0, 1, 0, 1), 1024 / size);
        vec4 y = mod(cell.yyyy + vec4(0, 0, 1, 1), 1024 / size);
        vec4 v = fract(sin(mod(x * 12.99 + y * 78.23, 6.2832)) * 43758.5);
        return 2 * mix(mix(v.x, v.y, t.x), mix(v.z, v.w, t.x), t.y) - 1;
    }

    void main() {
        float away = length(place);
        vec2 at = place.xy + drift.xy;
        vec3 up = normalize(part == 2 ? cross(dFdx(place), dFdy(place)) : facing + vec3(0, 0, 1e-6));
        float grain = .1 * noise(at, 8) / (1 + away / 400) + .12 * noise(at, 1) / (1 + away / 60) + .2 * noise(at, .125) / (1 + away / 8);
        vec3 light = vec3(.2, .24, .3) * (1 + .4 * up.z) + vec3(1.2, 1.1, .9) * max(dot(up, SUN), 0);
        pixel = vec4(pow(tint, vec3(2.2)) * mix(.6, 1, tint.b) * (1 + grain) * light, 1);
        if (part == 3) {
            float depth = max(tint.x, 0);
            float ripple = noise(at - facing.xy * mod(drift.z, 4), 1) * (.5 - abs(mod(drift.z, 4) / 4 - .5)) +
                           noise(at - facing.xy * mod(drift.z + 2, 4), 2) * abs(mod(drift.z, 4) / 4 - .5);
            float fresnel = pow(1 - abs(place.z) / away, 5) * (.8 + .5 * ripple / (1 + away / 80));
            pixel = vec4(mix(vec3(.02, .12, .17), sky(-place.z / away + .1), fresnel), clamp(.45 + depth * .4 + fresnel, 0, 1));
        }
        pixel.rgb = part == 0 ? sky(place.z / away) : mix(sky(0), pixel.rgb, exp(-pow(away / 7500, 1.6)));
        pixel.rgb = pow(pixel.rgb, vec3(1 / 2.2));
        gl_FragDepth = part == 0 ? 1 : log2(1 + away) / 16;
    }
);
// clang-format on

#endif
