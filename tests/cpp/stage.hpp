// A stand-in for an engine. It does what a streamer says, and fails if that makes no sense.
#pragma once

#include <farwold/streamer.hpp>

#include <csetjmp>
#include <cstdarg>
#include <cstring>
#include <set>

extern "C" {
#include <cmocka.h>
}

using namespace farwold;

inline const Vertex &corner(const Mesh &mesh, size_t n) {
    return mesh.vertices.at(static_cast<size_t>(mesh.indices[n]));
}

inline World make_world(const char *text) {
    std::vector<fwl_error> findings;
    const auto recipe = parse_recipe(text, "test", findings);
    assert_string_equal(recipe ? "" : findings[0].message, "");
    fwl_error error;
    return World::create(recipe, 7, error).value();
}

inline StreamSettings small_settings(Point origin = {}, double step = 1) {
    StreamSettings settings;
    settings.space.origin = origin;
    settings.quads = 4;
    settings.step = step;
    settings.levels = 3;
    settings.max_jobs = 24;
    return settings;
}

struct Stage {
    static constexpr size_t budget = 16;

    World world;
    std::unique_ptr<Streamer> streamer;
    std::vector<std::function<void()>> jobs; ///< They run at the start of the next frame.
    std::map<uint32_t, Chunk> chunks;        ///< Each with its last morph.
    std::set<uint32_t> shown;
    std::set<std::string> features;

    explicit Stage(const char *recipe, const StreamSettings &settings = small_settings())
        : world(make_world(recipe)) {
        fwl_error error;
        const auto launch = [this](std::function<void()> job) { jobs.push_back(std::move(job)); };
        streamer = Streamer::create(world, settings, launch, error);
    }

    Changes frame(const std::vector<Vector> &viewers, double seconds = 1) {
        for (const auto &job : std::exchange(jobs, {})) {
            job();
        }
        Changes changes = streamer->update(viewers, budget, seconds);
        assert_true(changes.created.size() <= budget);
        for (const Chunk &chunk : changes.created) {
            assert_true(chunks.emplace(chunk.plan.slot, chunk).second);
        }
        for (const Chunk &chunk : changes.morphed) {
            chunks.at(chunk.plan.slot) = chunk;
        }
        for (const Chunk &chunk : changes.shown) {
            assert_true(chunks.count(chunk.plan.slot) && shown.insert(chunk.plan.slot).second);
        }
        for (const Chunk &chunk : changes.hidden) {
            assert_true(shown.erase(chunk.plan.slot));
        }
        for (const Chunk &chunk : changes.destroyed) {
            assert_true(chunks.erase(chunk.plan.slot) && !shown.count(chunk.plan.slot));
        }
        for (const Placement &feature : changes.entered) {
            assert_true(features.insert(feature.id).second);
        }
        for (const Placement &feature : changes.left) {
            assert_true(features.erase(feature.id));
        }
        return changes;
    }

    void settle(Vector viewer) {
        do {
            assert_true(frame({viewer}).error.empty());
        } while (streamer->is_busy());
        assert_false(shown.empty());
    }

    /// The most by which two shown chunks, as drawn, disagree on the height at a point of an edge.
    double widest_crack() const {
        std::map<std::pair<double, double>, double> heights;
        double widest = 0;
        for (const uint32_t slot : shown) {
            const auto &[plan, meshes] = chunks.at(slot);
            const Mesh &ground = meshes->ground.back();
            for (size_t n = 0; n < size_t{6} * plan.columns * plan.rows; n++) {
                const Floats a = corner(ground, n).morphed(plan.morph).position;
                const Floats b =
                    corner(ground, n - n % 3 + (n + 1) % 3).morphed(plan.morph).position;
                // An edge's middle is a vertex of a finer neighbour.
                for (const double t : {0.0, 0.5}) {
                    const double z = a[2] + t * (b[2] - a[2]);
                    const std::pair place{
                        std::round(meshes->position.x + a[0] + t * (b[0] - a[0])),
                        std::round(meshes->position.y + a[1] + t * (b[1] - a[1]))};
                    widest =
                        std::max(widest, std::abs(heights.emplace(place, z).first->second - z));
                }
            }
        }
        return widest;
    }
};
