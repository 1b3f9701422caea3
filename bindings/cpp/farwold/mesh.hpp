// A chunk from fwl_mesh_chunk, in the form that an engine's mesh components take.
#pragma once

#include "space.hpp"

#include <farwold/farwold_mesh.h>

#include <array>

namespace farwold {

using Floats = std::array<float, 3>;

/// As many as fit in three spare texture coordinates.
constexpr size_t most_blended = 6;

struct Vertex {
    Floats position; ///< From its chunk's position, so that floats are enough.
    Floats normal;
    Floats color; ///< Linear, not sRGB.
    float roughness;
    std::array<float, 2> uv; ///< From 0 to 1 across the chunk, along the engine's X and Y.
    /// Of ground: the weights of the blended materials. Of water: its flow's X and Y, and its
    /// depth.
    std::array<float, most_blended> values;
    float parent_height;
    Floats parent_normal;
    Floats parent_color;
    std::array<float, most_blended> parent_values;

    /// The way in which u grows: east.
    Floats tangent() const {
        const float length = std::hypot(normal[2], normal[0]);
        return {normal[2] / length, 0, -normal[0] / length};
    }

    /// As it is drawn, with the `morph` of an fwl_chunk. So any material shows no crack and no pop.
    Vertex morphed(const float morph[4]) const {
        const auto mix = [](float from, float to, float t) { return from * (1 - t) + to * t; };
        const float share =
            mix(mix(morph[2], morph[3], uv[0]), mix(morph[0], morph[1], uv[0]), uv[1]);
        Vertex drawn = *this;
        drawn.position[2] = mix(parent_height, position[2], share);
        for (size_t n = 0; n < 3; n++) {
            drawn.normal[n] = mix(parent_normal[n], normal[n], share);
            drawn.color[n] = mix(parent_color[n], color[n], share);
        }
        for (size_t n = 0; n < most_blended; n++) {
            drawn.values[n] = mix(parent_values[n], values[n], share);
        }
        return drawn;
    }
};

struct Mesh {
    std::vector<Vertex> vertices;
    /// Three to a triangle, anticlockwise seen from above: (B - A) x (C - A) has a negative Z.
    std::vector<int32_t> indices;

    /// The triangles for which `keeps(first index)` holds, with only the vertices that they use.
    template <typename Keeps> Mesh part(Keeps keeps) const {
        Mesh kept;
        std::vector<int32_t> numbers(vertices.size(), -1);
        for (size_t first = 0; first < indices.size(); first += 3) {
            for (size_t n = keeps(first) ? 0 : 3; n < 3; n++) {
                const auto vertex = static_cast<size_t>(indices[first + n]);
                if (numbers[vertex] < 0) {
                    numbers[vertex] = static_cast<int32_t>(kept.vertices.size());
                    kept.vertices.push_back(vertices[vertex]);
                }
                kept.indices.push_back(numbers[vertex]);
            }
        }
        return kept;
    }
};

/// A resource or a structure, for a model to stand at.
struct Instance {
    fwl_kind kind;
    uint32_t index;
    Vector position; ///< From its chunk's position.
    double yaw;      ///< Degrees from +X towards +Y.
    double scale;
};

struct ChunkMeshes {
    Vector position; ///< Of the chunk's south-west corner, at height 0.
    /// With skirts. One for each separate material, and last the rest. Any may be empty.
    std::vector<Mesh> ground;
    Mesh water;
    Mesh collision; ///< Empty past the levels that have it.
    std::vector<Instance> instances;
};

/// @param color sRGB, as 0xRRGGBB.
inline Floats linear_color(uint32_t color) {
    static const std::array<float, 256> linear = [] {
        std::array<float, 256> table{};
        for (size_t n = 0; n < table.size(); n++) {
            const float value = static_cast<float>(n) / 255;
            table[n] =
                value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
        }
        return table;
    }();
    return {linear[color >> 16 & 0xFF], linear[color >> 8 & 0xFF], linear[color & 0xFF]};
}

/// Room for any chunk of a mesher whose axes are FWL_AXES_UNREAL, and its conversion.
class MeshBuffers {
  public:
    explicit MeshBuffers(const fwl_mesher_info &info) : info_(info) {
    }

    /// For fwl_mesh_chunk to fill. The calls below read it.
    fwl_mesh &open() {
        const auto room = [this](auto &buffer, size_t width) {
            buffer.resize(width * info_.vertex_capacity);
            return buffer.data();
        };
        mesh_.vertex_capacity = info_.vertex_capacity;
        mesh_.index_capacity = 6 * info_.vertex_capacity;
        mesh_.positions = room(positions_, 3);
        mesh_.normals = room(normals_, 3);
        mesh_.weights = room(weights_, info_.weight_count);
        mesh_.colors = room(colors_, 4);
        mesh_.indices = room(indices_, 6);
        mesh_.parent_heights = room(parent_heights_, 1);
        mesh_.parent_normals = room(parent_normals_, 3);
        mesh_.parent_weights = room(parent_weights_, info_.weight_count);
        mesh_.parent_colors = room(parent_colors_, 4);
        mesh_.water_positions = room(water_positions_, 3);
        mesh_.water_depths = room(water_depths_, 1);
        mesh_.water_flows = room(water_flows_, 3);
        mesh_.water_parent_heights = room(water_parent_heights_, 1);
        mesh_.water_indices = room(water_indices_, 6);
        return mesh_;
    }

    /// @param side The chunk's, in world units.
    Mesh ground(double side, double scale, const std::vector<uint32_t> &blended) const {
        Mesh made{{}, {mesh_.indices, mesh_.indices + mesh_.index_count}};
        for (size_t n = 0; n < mesh_.vertex_count; n++) {
            Vertex vertex = vertex_at(&positions_[3 * n], parent_heights_[n], side, scale);
            std::copy_n(&normals_[3 * n], 3, vertex.normal.begin());
            std::copy_n(&parent_normals_[3 * n], 3, vertex.parent_normal.begin());
            vertex.color = color_at(&colors_[4 * n]);
            vertex.parent_color = color_at(&parent_colors_[4 * n]);
            vertex.roughness = ground_roughness;
            for (size_t layer = 0; layer < blended.size(); layer++) {
                const size_t at = n * info_.weight_count + blended[layer];
                vertex.values[layer] = static_cast<float>(weights_[at]) / 255;
                vertex.parent_values[layer] = static_cast<float>(parent_weights_[at]) / 255;
            }
            made.vertices.push_back(vertex);
        }
        return made;
    }

    Mesh water(double side, double scale) const {
        const Floats shallow = linear_color(shallow_color);
        const Floats deep = linear_color(deep_color);
        Mesh made{{}, {mesh_.water_indices, mesh_.water_indices + mesh_.water_index_count}};
        for (size_t n = 0; n < mesh_.water_vertex_count; n++) {
            Vertex vertex =
                vertex_at(&water_positions_[3 * n], water_parent_heights_[n], side, scale);
            const float depth = std::max(water_depths_[n], 0.0F);
            const float light = half_dark_depth / (half_dark_depth + depth);
            for (size_t part = 0; part < 3; part++) {
                vertex.color[part] = deep[part] + (shallow[part] - deep[part]) * light;
            }
            vertex.parent_color = vertex.color;
            vertex.normal = vertex.parent_normal = {0, 0, 1};
            vertex.roughness = water_roughness;
            vertex.values = {water_flows_[3 * n], water_flows_[3 * n + 1], depth};
            vertex.parent_values = vertex.values;
            made.vertices.push_back(vertex);
        }
        return made;
    }

    /// The material with the most weight over the ground's triangle that starts at that index.
    uint32_t heaviest_of(size_t first) const {
        std::pair<uint32_t, uint32_t> best{0, 0};
        for (uint32_t entry = 0; entry < info_.weight_count; entry++) {
            const uint32_t sum = weight(indices_[first], entry) +
                                 weight(indices_[first + 1], entry) +
                                 weight(indices_[first + 2], entry);
            best = std::max(best, {sum, entry});
        }
        return best.second;
    }

  private:
    static constexpr float ground_roughness = 0.9F;
    static constexpr float water_roughness = 0.2F;
    static constexpr uint32_t shallow_color = 0x4FA3B8;
    static constexpr uint32_t deep_color = 0x143A66;
    static constexpr float half_dark_depth = 6;

    static Vertex vertex_at(const float *position, float parent_height, double side, double scale) {
        Vertex vertex{};
        for (size_t n = 0; n < 3; n++) {
            vertex.position[n] = static_cast<float>(position[n] * scale);
        }
        vertex.parent_height = static_cast<float>(parent_height * scale);
        vertex.uv = {static_cast<float>(position[0] / side),
                     static_cast<float>(1 + position[1] / side)};
        return vertex;
    }

    static Floats color_at(const uint8_t *bytes) {
        return linear_color(uint32_t{bytes[0]} << 16 | uint32_t{bytes[1]} << 8 | bytes[2]);
    }

    uint32_t weight(size_t vertex, uint32_t entry) const {
        return weights_[vertex * info_.weight_count + entry];
    }

    fwl_mesher_info info_;
    fwl_mesh mesh_ = sized<fwl_mesh>();
    std::vector<float> positions_, normals_, parent_heights_, parent_normals_;
    std::vector<float> water_positions_, water_depths_, water_flows_, water_parent_heights_;
    std::vector<uint8_t> weights_, parent_weights_, colors_, parent_colors_;
    std::vector<uint32_t> indices_, water_indices_;
};

} // namespace farwold
