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
    layout(location = 4) in vec4 color;         // With daylight. Of water: its daylight alone.
    layout(location = 5) in vec4 parent_color;
    uniform int part;
    uniform mat3 view;    // Right and up over their half widths, and ahead.
    uniform vec4 chunk;   // Its corner, and its side.
    uniform vec4 morph;
    uniform bvec2 is_last;   // Whether coarser chunks have no resources, and no structures.
    uniform vec4 props[128]; // By resource, and then by structure: a colour, and a profile.
    out vec3 place;
    out vec3 facing;
    out vec3 tint;
    out float daylight;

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
        // A cave's vertices close into the ground's, which are 64 to a side.
        vec2 column = part == 1 ? round(position.xy * 64 / chunk.w) * chunk.w / 64 : position.xy;
        vec2 within = column / chunk.w;
        float share = mix(mix(morph.x, morph.y, within.x), mix(morph.z, morph.w, within.x), within.y);
        place = chunk.xyz + mix(vec3(column, parent_height), position, share);
        facing = part == 1 ? mix(parent_normal, normal, share) : normal;
        tint = part == 1 ? mix(parent_color, color, share).rgb : parent_normal;
        daylight = part == 1 ? mix(1, color.a, share) : part == 3 ? color.r : 1;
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
    uniform mat3 view;
    uniform vec4 drift; // The eye's place within 1,024, and the time.
    in vec3 place;
    in vec3 facing;
    in vec3 tint;
    in float daylight;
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

    float grain_at(vec2 at, float away) {
        return .1 * noise(at, 8) / (1 + away / 400) + .12 * noise(at, 1) / (1 + away / 60) + .2 * noise(at, .125) / (1 + away / 8);
    }

    // The lamp is held beside the eye, since from the eye itself it would show no relief.
    vec3 lamplight(vec3 at, vec3 up) {
        vec2 bed = vec2(at.x + at.y, 12 * at.z + 3 * noise(at.xy, 2));
        vec2 skewed = vec2(at.x + at.y + at.z, at.x - at.y + 2 * at.z);
        float beds = (1 - up.z * up.z) * (noise(bed, 4) + .5 * noise(2 * bed, 2));
        vec2 lumps = vec2(noise(skewed, 1), noise(skewed.yx, 1)) + .5 * vec2(noise(skewed, .25), noise(skewed.yx, .25));
        vec3 way = vec3(-.8, .15, 0) * view - place;
        float direct = max(dot(normalize(up + .25 * vec3(lumps, beds)), normalize(way)), 0);
        return (1 + .15 * beds) * (vec3(1.2, 1, .75) * (.08 + direct) / (1 + dot(way, way) / 40) + vec3(.015, .02, .03) * (1 + .6 * up.z));
    }

    void main() {
        float away = length(place);
        vec2 at = place.xy + drift.xy;
        vec3 facet = normalize(cross(dFdx(place), dFdy(place)));
        vec3 up = part == 2 ? facet : part == 3 ? vec3(0, 0, 1) : normalize(facing + vec3(0, 0, 1e-6));
        float height = place.z + drift.z;
        float grain = mix(grain_at(vec2(at.x, height), away), grain_at(vec2(at.y, height), away), smoothstep(-.3, .3, abs(up.x) - abs(up.y)));
        grain = mix(grain, grain_at(at, away), smoothstep(.6, .8, abs(up.z)));
        vec3 light = vec3(.2, .24, .3) * (1 + .4 * up.z) + vec3(1.2, 1.1, .9) * max(dot(up, SUN), 0) * daylight * daylight;
        vec3 lamp = daylight < .99 ? pow(1 - daylight, 6) * lamplight(vec3(at, height), up) : vec3(0);
        light = light * daylight + lamp;
        pixel = vec4(pow(tint, vec3(2.2)) * mix(.6, 1, tint.b) * (1 + grain * mix(.5, 1, daylight)) * light, 1);
        if (part == 3) {
            float depth = max(tint.x, 0);
            float ripple = noise(at - facing.xy * mod(drift.w, 4), 1) * (.5 - abs(mod(drift.w, 4) / 4 - .5)) +
                           noise(at - facing.xy * mod(drift.w + 2, 4), 2) * abs(mod(drift.w, 4) / 4 - .5);
            float fresnel = pow(1 - abs(place.z) / away, 5) * (.8 + .5 * ripple / (1 + away / 80));
            pixel = vec4(mix(vec3(.02, .12, .17) * (daylight + lamp), sky(-place.z / away + .1) * daylight, fresnel), clamp(.45 + depth * .4 + fresnel, 0, 1));
        }
        pixel.rgb = part == 0 ? sky(place.z / away) : mix(sky(0) * daylight, pixel.rgb, exp(-pow(away / 7500, 1.6)));
        pixel.rgb = pow(pixel.rgb, vec3(1 / 2.2));
        gl_FragDepth = part == 0 ? 1 : log2(1 + away) / 16;
    }
);
// clang-format on

#endif
