// The C++ wrapper, driven as an engine would drive it.
#include "stage.hpp"

#include <farwold/placeholders.hpp>
#include <farwold/rivers.hpp>

#include <thread>

namespace {

constexpr const char *TILTED = R"({"format": 1, "sea_level": -1e6,
    "biomes": [{"name": "land", "height": "x / 2 + y / 4", "color": "#ff8000"}]})";
constexpr const char *HILLS = R"({"format": 1, "amplitude": 20,
    "biomes": [{"name": "land", "height": {"noise": "perlin", "scale": 23, "octaves": 3}}],
    "resources": [{"name": "rock", "density": 0.1}]})";
constexpr const char *PAINTED = R"({"format": 1, "biomes": [{"name": "land", "height": 5}],
    "materials": [{"name": "grass"}, {"name": "sand", "weight": "x > 0"}],
    "tiles": [{"name": "fir", "sprite": "conifer", "color": "#0f0"}],
    "resources": [{"name": "fir", "tile": "fir", "density": 0.001}]})";
constexpr const char *DRAINED =
    R"({"format": 1, "rivers": {"spacing": 16, "flow": [4, 100], "width": [3, 8]},
    "biomes": [{"name": "land", "height": {"noise": "perlin", "scale": 200, "range": [-20, 60]}}]})";

bool is_near(double value, double expected) {
    return std::abs(value - expected) < 0.01;
}

void a_recipe_error_has_its_line(void **) {
    std::vector<fwl_error> findings;
    assert_null(parse_recipe("{\n\"format\": 1,\n oops }", "a.json", findings).get());
    assert_int_equal(findings.at(0).line, 3);
    assert_memory_equal(findings.at(0).message, "a.json:3:", 9);
}

void a_volume_is_filled_and_classified_and_a_cave_is_located(void **) {
    const World world =
        make_world(R"({"format": 1, "caves": {}, "biomes": [{"name": "land", "height": 200}]})");
    fwl_error error;
    Sampler sampler = Sampler::create(world, error).value();
    auto volume = sized<fwl_volume>();
    volume.columns = 3;
    volume.rows = volume.slices = 2;
    volume.z = 250;
    std::vector<float> depths;
    assert_true(sampler.fill_volume(volume, {{"depth", &depths}}, error));
    assert_true(depths.size() == 12 && depths[5] == -50 && depths[6] == -51);
    assert_int_equal(sampler.classify(volume, error).value(), FWL_MAY_HOLD_AIR);
    assert_int_equal(sampler.locate("cave", 0, 0, error).value().kind, FWL_KIND_CAVE);
    volume.z = 2 * FWL_MAX_COORDINATE;
    assert_false(sampler.classify(volume, error).has_value());
    assert_int_equal(error.status, FWL_ERROR_RANGE);
}

void a_slope_has_its_axes_units_normals_winding_and_colour(void **) {
    Stage stage(TILTED, small_settings({40, -24}));
    stage.settle({});
    for (const auto &[slot, chunk] : stage.chunks) {
        const ChunkMeshes &meshes = *chunk.meshes;
        const Mesh &floor = meshes.collision;
        assert_true(meshes.water.indices.empty());
        assert_int_equal(floor.indices.size(), chunk.plan.lod < 2 ? 6 * 4 * 4 : 0);
        for (const Vertex &vertex : floor.vertices) {
            const double x = 40 + (meshes.position.x + vertex.position[0]) / 100;
            const double y = -24 - (meshes.position.y + vertex.position[1]) / 100;
            assert_true(is_near(vertex.position[2], 100 * (x / 2 + y / 4)));
            assert_true(is_near(vertex.normal[0], -0.436) && is_near(vertex.normal[1], 0.218));
            assert_true(is_near(vertex.tangent()[0], 0.894) && is_near(vertex.tangent()[2], 0.447));
            assert_true(is_near(vertex.color[0], 1) && is_near(vertex.color[1], 0.216));
        }
        for (size_t n = 0; n < floor.indices.size(); n += 3) {
            const Floats a = corner(floor, n).position;
            const Floats b = corner(floor, n + 1).position;
            const Floats c = corner(floor, n + 2).position;
            // Unreal's normal is (B - C) x (A - C).
            assert_true((b[0] - c[0]) * (a[1] - c[1]) > (b[1] - c[1]) * (a[0] - c[0]));
        }
    }
}

void no_frame_of_a_journey_has_a_crack(void **) {
    for (const double origin : {0.0, -9e11}) {
        Stage stage(HILLS, small_settings({origin, origin}, 0.7));
        stage.settle({});
        size_t morphs = 0;
        for (int frame = 0; frame < 30; frame++) {
            morphs += stage.frame({{frame * 29.0, frame * -43.0, 0}}, 0.17).morphed.size();
            assert_true(stage.widest_crack() < 0.01);
        }
        assert_true(morphs > 100);
    }
}

void a_material_gets_its_own_mesh_or_its_weights(void **) {
    StreamSettings settings = small_settings();
    settings.separate = {1};
    settings.blended = {1, 0};
    Stage stage(PAINTED, settings);
    stage.settle({});
    size_t east = 0;
    for (const auto &[slot, chunk] : stage.chunks) {
        const std::vector<Mesh> &ground = chunk.meshes->ground;
        const bool is_east = chunk.plan.first_column > 0;
        // With its skirts.
        assert_int_equal(ground.at(0).indices.size() + ground.at(1).indices.size(), 6 * (16 + 16));
        if (chunk.plan.first_column != 0) {
            assert_true(ground[is_east].indices.empty());
            const Vertex &vertex = ground[!is_east].vertices.at(0);
            assert_true(is_near(vertex.values[0], is_east) && is_near(vertex.values[1], !is_east));
            east += is_east;
        }
    }
    assert_true(east > 0);
}

void blended_weights_morph_from_the_parents(void **) {
    StreamSettings settings = small_settings();
    settings.blended = {1};
    Stage stage(PAINTED, settings);
    stage.settle({});
    const float none[4] = {0, 0, 0, 0};
    const float whole[4] = {1, 1, 1, 1};
    size_t count = 0;
    for (const auto &[slot, chunk] : stage.chunks) {
        for (const Vertex &vertex : chunk.meshes->collision.vertices) {
            // The parent has no vertex here, and is half way from grass at x = 0 to sand at x = 2.
            if (chunk.meshes->position.x + vertex.position[0] == 100) {
                assert_true(is_near(vertex.morphed(none).values[0], 0.5));
                assert_true(is_near(vertex.morphed(whole).values[0], 1));
                count++;
            }
        }
    }
    assert_true(count > 0);
}

void instances_stand_on_their_tiles_and_have_placeholders(void **) {
    Stage stage(HILLS, small_settings({40, -24}));
    stage.settle({});
    fwl_error error;
    auto sampler = Sampler::create(stage.world, error).value();
    size_t count = 0;
    for (const auto &[slot, chunk] : stage.chunks) {
        for (const Instance &each :
             chunk.plan.lod == 0 ? chunk.meshes->instances : std::vector<Instance>{}) {
            const Vector &corner = chunk.meshes->position;
            const Point at = Space{{40, -24}}.to_world(
                {corner.x + each.position.x, corner.y + each.position.y, 0});
            const fwl_feature rock = sampler.locate("rock", at.x - 0.5, at.y - 0.5, error).value();
            assert_true(is_near(rock.x + 0.5, at.x) && is_near(rock.y + 0.5, at.y));
            assert_true(is_near(each.yaw, -rock.rotation));
            assert_true(std::abs(each.position.z -
                                 100.0 * *sampler.sample("height", at.x, at.y, error)) < 50);
            count++;
        }
    }
    assert_true(count > 5);
    const auto parts = placeholders_for(make_world(PAINTED), FWL_KIND_RESOURCE, 0);
    assert_true(parts.at(1).shape == Placeholder::cone && (parts[1].color == Floats{0, 1, 0}));
}

void features_are_those_of_the_shown_ground_each_once(void **) {
    Stage stage(HILLS);
    for (const double x : {0.0, 700.0, 1900.0, 0.0}) {
        stage.settle({x, 0, 0});
    }
    fwl_error error;
    auto sampler = Sampler::create(stage.world, error);
    std::vector<fwl_feature> all;
    const fwl_area area = Space{}.area_between({-9000, 9000, 0}, {9000, -9000, 0});
    assert_true(sampler->list_features(area, all, error));
    size_t expected = 0;
    for (const fwl_feature &feature : all) {
        const Placement placed = place(stage.world, {}, feature);
        const float height = *sampler->sample("height", feature.x, feature.y, error);
        assert_true(is_near(placed.position.y, -100 * feature.y));
        assert_true(is_near(placed.position.z, 100.0 * height));
        assert_int_equal(stage.features.count(placed.id),
                         stage.streamer->has_ground(placed.position, 1));
        expected += stage.features.count(placed.id);
    }
    fwl_feature turned = all.front();
    turned.template_rotation = 90;
    turned.template_mirrored = 1;
    const Placement placed = place(stage.world, {}, turned);
    assert_true(placed.template_yaw == -90 && placed.is_template_mirrored);
    assert_true(expected > 50);
    assert_int_equal(stage.features.size(), expected);
}

void a_teleport_cancels_the_chunks_left_behind(void **) {
    Stage stage(TILTED);
    assert_true(stage.frame({{}}).created.empty());
    const Vector away{1e6, 0, 0};
    // Before the jobs have run.
    stage.streamer->update({away}, Stage::budget);
    do {
        for (const Chunk &chunk : stage.frame({away}).created) {
            assert_true(chunk.meshes->position.x > 9e5);
        }
    } while (stage.streamer->is_busy());
    assert_true(stage.streamer->has_ground(away, 0) && !stage.streamer->has_ground({}, 2));
    assert_true(stage.frame({}).hidden.empty());
}

void jobs_may_outlive_their_streamer(void **) {
    std::vector<std::thread> threads;
    {
        Stage stage(HILLS);
        stage.frame({{}});
        for (auto &job : stage.jobs) {
            threads.emplace_back(std::move(job));
        }
    }
    assert_int_equal(threads.size(), small_settings().max_jobs);
    for (std::thread &thread : threads) {
        thread.join();
    }
}

void bad_settings_viewers_and_kinds_are_harmless(void **) {
    Stage stage(TILTED);
    assert_false(stage.frame({{NAN, 0, 0}}).error.empty());
    assert_false(stage.frame({{1e300, 0, 0}}).error.empty());
    assert_true(stage.jobs.empty());
    StreamSettings settings;
    settings.quads = 31;
    fwl_error error;
    assert_null(Streamer::create(stage.world, settings, nullptr, error).get());
    assert_non_null(std::strstr(error.message, "must be even"));
    auto unknown = sized<fwl_feature>();
    unknown.kind = 999;
    unknown.rotation = 90;
    assert_string_equal(place(stage.world, {}, unknown).name, "");
    assert_true(is_near(place(stage.world, {}, unknown).yaw, -90));
}

void reaches_join_and_the_water_mesh_lies_at_their_height(void **) {
    fwl_error error;
    auto sampler = Sampler::create(make_world(DRAINED), error).value();
    const fwl_feature nearest = sampler.locate("river", 0, 0, error).value();
    const Space space{{nearest.x, nearest.y}};
    std::vector<Reach> reaches;
    assert_true(
        list_reaches(sampler, space, space.area_between({-9e3, -9e3}, {9e3, 9e3}), reaches, error));
    std::map<std::string, Reach> by_id;
    for (const Reach &reach : reaches) {
        by_id[reach.id] = reach;
    }
    const Reach &first = by_id.at(id_text(nearest.id));
    const Vector source = first.points.front();
    assert_true(source.x == 0 && source.y == 0 && source.z > 100 && first.flow >= 4);
    assert_true(first.widths.back() >= 300 && first.widths.back() <= 800);
    assert_true(by_id.at(first.into).points.front().y == first.points.back().y);

    Stage stage(DRAINED, small_settings(space.origin));
    stage.settle({});
    int found = 0;
    for (const uint32_t slot : stage.shown) {
        const ChunkMeshes &meshes = *stage.chunks.at(slot).meshes;
        for (const Vertex &vertex : meshes.water.vertices) {
            if (meshes.position.x + vertex.position[0] == 0 &&
                meshes.position.y + vertex.position[1] == 0) {
                assert_true(is_near(vertex.position[2], source.z));
                found++;
            }
        }
    }
    assert_true(found > 0);
}

} // namespace

int main() {
    const CMUnitTest tests[] = {
        cmocka_unit_test(a_recipe_error_has_its_line),
        cmocka_unit_test(a_volume_is_filled_and_classified_and_a_cave_is_located),
        cmocka_unit_test(a_slope_has_its_axes_units_normals_winding_and_colour),
        cmocka_unit_test(no_frame_of_a_journey_has_a_crack),
        cmocka_unit_test(a_material_gets_its_own_mesh_or_its_weights),
        cmocka_unit_test(blended_weights_morph_from_the_parents),
        cmocka_unit_test(reaches_join_and_the_water_mesh_lies_at_their_height),
        cmocka_unit_test(instances_stand_on_their_tiles_and_have_placeholders),
        cmocka_unit_test(features_are_those_of_the_shown_ground_each_once),
        cmocka_unit_test(a_teleport_cancels_the_chunks_left_behind),
        cmocka_unit_test(jobs_may_outlive_their_streamer),
        cmocka_unit_test(bad_settings_viewers_and_kinds_are_harmless),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
