// Owners for the C API's objects. C++17, with no exceptions and no RTTI: a call that fails returns
// nothing and fills an fwl_error.
#pragma once

#include <farwold/farwold.h>

#include <cstdio>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace farwold {

/// A zeroed struct of the C API, with its size set.
template <typename Struct> Struct sized() {
    Struct result{};
    result.size = sizeof(Struct);
    return result;
}

/// A failure that the wrapper finds, in the form of the core's own.
inline fwl_error make_error(fwl_status status, const char *cause) {
    fwl_error error{};
    error.status = status;
    std::snprintf(error.cause, sizeof error.cause, "%s", cause);
    std::snprintf(error.message, sizeof error.message, "%s", cause);
    return error;
}

/// Calls `ask` again for as long as it needs more room.
template <typename Element, typename Ask> bool read_list(std::vector<Element> &elements, Ask ask) {
    constexpr uint64_t first_guess = 4096;
    auto list = sized<fwl_list>();
    list.element_size = sizeof(Element);
    list.count = first_guess;
    fwl_status status = FWL_OK;
    while (status == FWL_OK && list.count > list.capacity) {
        elements.resize(static_cast<size_t>(list.count));
        list.elements = elements.data();
        list.capacity = elements.size();
        status = ask(list);
    }
    elements.resize(status == FWL_OK ? static_cast<size_t>(list.count) : 0);
    return status == FWL_OK;
}

/// Empty if the text is at fault. `findings` gets every error and warning, each with its line.
inline std::shared_ptr<fwl_recipe> parse_recipe(std::string_view text, const char *file_name,
                                                std::vector<fwl_error> &findings) {
    findings.clear();
    auto options = sized<fwl_recipe_options>();
    options.file_name = file_name;
    options.report_user = &findings;
    options.report = [](void *user, const fwl_error *finding) {
        static_cast<std::vector<fwl_error> *>(user)->push_back(*finding);
    };
    fwl_recipe *recipe = nullptr;
    fwl_error error{};
    if (fwl_recipe_parse(text.data(), text.size(), &options, &recipe, &error) == FWL_OK) {
        return {recipe, fwl_recipe_destroy};
    }
    if (findings.empty()) {
        findings.push_back(error);
    }
    return nullptr;
}

/// Copies share one immutable world, which keeps its recipe alive. Any thread may use it.
class World {
  public:
    static std::optional<World> create(const std::shared_ptr<fwl_recipe> &recipe, uint64_t seed,
                                       fwl_error &error,
                                       const fwl_world_options *options = nullptr) {
        fwl_world *made = nullptr;
        if (fwl_world_create(recipe.get(), seed, options, &made, &error) != FWL_OK) {
            return std::nullopt;
        }
        World world;
        world.handle_.reset(made, [recipe](fwl_world *old) { fwl_world_destroy(old); });
        return world;
    }

    const fwl_world *get() const {
        return handle_.get();
    }

    fwl_world_info info() const {
        auto result = sized<fwl_world_info>();
        fwl_world_get_info(get(), &result, nullptr);
        return result;
    }

    /// What a mesh's weights are of: materials, or biomes in a world without any.
    fwl_kind weight_kind() const {
        return fwl_world_count(get(), FWL_KIND_MATERIAL) > 0 ? FWL_KIND_MATERIAL : FWL_KIND_BIOME;
    }

    /// An entry that the world lacks has an empty name.
    fwl_entry entry(fwl_kind kind, uint32_t index) const {
        auto result = sized<fwl_entry>();
        if (fwl_world_get_entry(get(), kind, index, &result, nullptr) != FWL_OK) {
            result.name = "";
        }
        return result;
    }

  private:
    World() = default;
    std::shared_ptr<fwl_world> handle_;
};

/// A channel by name, and the floats that are to hold it.
struct Output {
    const char *channel;
    std::vector<float> *values;
};

/// A context, for one thread at a time. It keeps its world alive.
class Sampler {
  public:
    static std::optional<Sampler> create(const World &world, fwl_error &error) {
        fwl_context *context = nullptr;
        if (fwl_context_create(world.get(), nullptr, &context, &error) != FWL_OK) {
            return std::nullopt;
        }
        return Sampler(world, context);
    }

    const World &world() const {
        return world_;
    }

    fwl_context *get() {
        return context_.get();
    }

    /// Resizes each output, and fills it row by row from the lowest y.
    bool fill(const fwl_grid &grid, const std::vector<Output> &outputs, fwl_error &error) {
        return fill_with(fwl_fill_grid, grid, size_t{grid.columns} * grid.rows, outputs, error);
    }

    /// Resizes each output, and fills it slice by slice from the lowest z.
    bool fill_volume(const fwl_volume &volume, const std::vector<Output> &outputs,
                     fwl_error &error) {
        const size_t samples = size_t{volume.columns} * volume.rows * volume.slices;
        return fill_with(fwl_fill_volume, volume, samples, outputs, error);
    }

    /// The FWL_MAY_HOLD_ bits of a volume, found without sampling it.
    std::optional<uint32_t> classify(const fwl_volume &volume, fwl_error &error) {
        uint32_t contents = 0;
        if (fwl_classify_volume(get(), &volume, &contents, &error) != FWL_OK) {
            return std::nullopt;
        }
        return contents;
    }

    std::optional<float> sample(const char *channel, double x, double y, fwl_error &error) {
        auto grid = sized<fwl_grid>();
        grid.x = x;
        grid.y = y;
        grid.columns = grid.rows = 1;
        std::vector<float> values;
        if (!fill(grid, {{channel, &values}}, error)) {
            return std::nullopt;
        }
        return values[0];
    }

    /// `features` is left empty on failure.
    bool list_features(const fwl_area &area, std::vector<fwl_feature> &features, fwl_error &error) {
        return read_list(features, [&](fwl_list &list) {
            return fwl_list_features(get(), &area, &list, &error);
        });
    }

    /// A feature's contents, or a reach's points and outlet. `details` is left empty on failure.
    bool describe(fwl_id id, std::vector<fwl_detail> &details, fwl_error &error) {
        auto feature = sized<fwl_feature>();
        return read_list(details, [&](fwl_list &list) {
            return fwl_describe(get(), &id, &feature, &list, &error);
        });
    }

    /// The nearest biome, structure or resource of that name, "river", "cave" or "spawn".
    std::optional<fwl_feature> locate(const char *name, double x, double y, fwl_error &error) {
        auto query = sized<fwl_quest>();
        query.name = name;
        query.x = x;
        query.y = y;
        auto found = sized<fwl_feature>();
        if (fwl_locate(get(), &query, &found, &error) != FWL_OK) {
            return std::nullopt;
        }
        return found;
    }

  private:
    Sampler(World world, fwl_context *context)
        : world_(std::move(world)), context_(context, fwl_context_destroy) {
    }

    template <typename Fill, typename Samples>
    bool fill_with(Fill fill_samples, const Samples &samples, size_t sample_count,
                   const std::vector<Output> &outputs, fwl_error &error) {
        std::vector<fwl_output> buffers;
        for (const Output &output : outputs) {
            auto buffer = sized<fwl_output>();
            if (fwl_world_find(world_.get(), FWL_KIND_CHANNEL, output.channel, &buffer.channel,
                               &error) != FWL_OK) {
                return false;
            }
            output.values->resize(sample_count);
            buffer.data = output.values->data();
            buffer.capacity = output.values->size() * sizeof(float);
            buffers.push_back(buffer);
        }
        const auto count = static_cast<uint32_t>(buffers.size());
        return fill_samples(get(), &samples, buffers.data(), count, &error) == FWL_OK;
    }

    World world_;
    std::unique_ptr<fwl_context, void (*)(fwl_context *)> context_;
};

} // namespace farwold
