// Runs a planner's jobs on the engine's threads, and turns its lists into changes.
#pragma once

#include "chunk_builder.hpp"

#include <functional>
#include <map>

namespace farwold {

struct Chunk {
    fwl_chunk plan; ///< Its `slot` names it until it is destroyed.
    std::shared_ptr<const ChunkMeshes> meshes;
};

/// What the engine has to do after an update, in this order.
struct Changes {
    std::vector<Chunk> created; ///< Hidden, and without collision.
    std::vector<Chunk> morphed; ///< Replace each vertex of ground and water by its `morphed`.
    std::vector<Chunk> shown;
    std::vector<Chunk> hidden;
    std::vector<Chunk> destroyed;
    std::vector<Placement> left;
    std::vector<Placement> entered; ///< A feature enters once, and not again until it has left.
    std::string error;              ///< If not empty. A chunk that failed has empty meshes.
};

/// For one thread. Destroying it cancels its jobs, and does not wait for them.
class Streamer {
  public:
    /// Runs a function once, on any thread, now or later.
    using Launch = std::function<void(std::function<void()>)>;

    static std::unique_ptr<Streamer> create(const World &world, const StreamSettings &settings,
                                            Launch launch, fwl_error &error) {
        if (const char *fault = fault_of(world, settings)) {
            error = make_error(FWL_ERROR_ARGUMENT, fault);
            return nullptr;
        }
        auto options = sized<fwl_planner_options>();
        options.quads = settings.quads;
        // Rounded as the core rounds positions, so that every vertex lies exactly on its sample.
        options.step = std::round(settings.step / FWL_MIN_STEP) * FWL_MIN_STEP;
        options.horizon = std::ldexp(1.5 * settings.quads * options.step, settings.levels);
        options.jobs = settings.max_jobs;
        // The engine's own copies cannot be counted here, so the budget counts chunks.
        options.chunk_bytes = 1;
        options.budget_bytes = most_chunks;
        fwl_planner *planner = nullptr;
        if (fwl_planner_create(&options, &planner, &error) != FWL_OK) {
            return nullptr;
        }
        return std::unique_ptr<Streamer>(new Streamer(world, settings, std::move(launch), planner));
    }

    Streamer(const Streamer &) = delete;
    Streamer &operator=(const Streamer &) = delete;

    ~Streamer() {
        for (const auto &job : jobs_) {
            job->cancelled = true;
        }
    }

    /// Call it every frame. With no viewer, the terrain stays as it is.
    /// @param budget The most chunks to hand over.
    /// @param seconds Since the last call. With a second or more, nothing waits for a morph.
    Changes update(const std::vector<Vector> &viewers, size_t budget, double seconds = 1) {
        Changes changes;
        follow(viewers, changes);
        collect_jobs(budget, changes);
        auto list = sized<fwl_list>();
        list.element_size = sizeof(fwl_chunk);
        list.elements = listed_.data();
        list.capacity = listed_.size();
        fwl_error error{};
        if (fwl_planner_update(planner_.get(), viewers_.data(),
                               static_cast<uint32_t>(viewers_.size()), seconds, &list,
                               &error) != FWL_OK) {
            changes.error = error.message;
            return changes;
        }
        for (size_t n = 0; n < list.count; n++) {
            obey(listed_[n], changes);
        }
        show_listed(changes);
        return changes;
    }

    /// Whether chunks are on their way, or changing level.
    bool is_busy() const {
        auto info = sized<fwl_planner_info>();
        fwl_planner_get_info(planner_.get(), &info, nullptr);
        return !info.is_settled;
    }

    /// Whether the ground under a position is shown at that level or a finer one.
    bool has_ground(Vector position, int level) const {
        const Point point = space_.to_world(position);
        return std::any_of(held_.begin(), held_.end(), [&](const auto &entry) {
            const fwl_chunk &plan = entry.second.chunk.plan;
            const double column = point.x / plan.step - static_cast<double>(plan.first_column);
            const double row = point.y / plan.step - static_cast<double>(plan.first_row);
            return entry.second.is_shown && static_cast<int>(plan.lod) <= level && column >= 0 &&
                   column < plan.columns && row >= 0 && row < plan.rows;
        });
    }

  private:
    using Features = std::map<std::pair<uint64_t, uint64_t>, fwl_feature>;

    /// Enough for about 30 viewers who are far apart. Past that, distant detail goes first.
    static constexpr uint64_t most_chunks = 1 << 14;

    struct Held {
        Chunk chunk;
        std::vector<fwl_feature> features;
        bool is_shown = false;
        bool is_listed = false; ///< For showing, in this update.
        bool is_dropped = false;
    };

    Streamer(const World &world, const StreamSettings &settings, Launch launch,
             fwl_planner *planner)
        : world_(world), space_(settings.space), launch_(std::move(launch)),
          builder_(std::make_shared<ChunkBuilder>(world, settings)),
          planner_(planner, fwl_planner_destroy), listed_(fwl_planner_slots(planner)) {
    }

    static const char *fault_of(const World &world, const StreamSettings &settings) {
        const uint32_t materials = fwl_world_count(world.get(), world.weight_kind());
        const auto is_unknown = [&](uint32_t index) { return index >= materials; };
        if (world.info().circumference > 0) {
            return "a ring planet has no 3D terrain; choose a recipe without \"ring\"";
        }
        if (!(settings.space.scale > 0 && settings.step >= FWL_MIN_STEP && settings.step <= 1024)) {
            return "the scale must be above 0, and the step from 1/256 to 1024 world units";
        }
        if (settings.levels < 1 || settings.levels > 12) {
            return "there must be from 1 to 12 levels of detail";
        }
        if (settings.blended.size() > most_blended ||
            std::any_of(settings.blended.begin(), settings.blended.end(), is_unknown)) {
            return "at most 6 materials can be blended, and each must be the world's";
        }
        return nullptr;
    }

    void follow(const std::vector<Vector> &positions, Changes &changes) {
        std::vector<fwl_viewer> viewers;
        for (const Vector &position : positions) {
            const Point point = space_.to_world(position);
            // With no altitude, one who falls from a height has collision on landing.
            if (std::abs(point.x) <= FWL_MAX_COORDINATE &&
                std::abs(point.y) <= FWL_MAX_COORDINATE) {
                viewers.push_back({sizeof(fwl_viewer), point.x, point.y, 0});
            } else {
                changes.error = "a viewer is beyond the edge of the world";
            }
        }
        if (!viewers.empty()) {
            viewers_ = std::move(viewers);
        }
    }

    void collect_jobs(size_t budget, Changes &changes) {
        for (auto &job : std::exchange(jobs_, {})) {
            if (!job->done || (!job->cancelled && changes.created.size() >= budget)) {
                jobs_.push_back(std::move(job));
                continue;
            }
            fwl_planner_finish(planner_.get(), job->chunk.slot, job->cancelled ? 0 : 1, nullptr);
            if (!job->cancelled) {
                Chunk chunk{job->chunk, std::make_shared<ChunkMeshes>(std::move(job->meshes))};
                std::fill_n(chunk.plan.morph, 4, 1.0F);
                changes.created.push_back(chunk);
                held_[chunk.plan.slot] = {chunk, std::move(job->features)};
                changes.error = job->error.status == FWL_OK ? changes.error : job->error.message;
            }
        }
    }

    void obey(const fwl_chunk &plan, Changes &changes) {
        if (plan.action == FWL_ACTION_BUILD) {
            const auto job = jobs_.emplace_back(std::make_shared<Job>());
            job->chunk = plan;
            launch_([builder = builder_, job] { builder->run(*job); });
        } else if (plan.action == FWL_ACTION_CANCEL) {
            for (const auto &job : jobs_) {
                job->cancelled = job->cancelled || job->chunk.slot == plan.slot;
            }
        } else if (plan.action == FWL_ACTION_DROP) {
            held_[plan.slot].is_dropped = true;
        } else {
            Held &held = held_[plan.slot];
            held.is_listed = true;
            if (!std::equal(plan.morph, plan.morph + 4, held.chunk.plan.morph)) {
                held.chunk.plan = plan;
                changes.morphed.push_back(held.chunk);
            }
        }
    }

    void show_listed(Changes &changes) {
        Features arriving;
        Features departing;
        for (auto entry = held_.begin(); entry != held_.end();) {
            Held &held = entry->second;
            if (held.is_shown != held.is_listed) {
                (held.is_listed ? changes.shown : changes.hidden).push_back(held.chunk);
                for (const fwl_feature &each : held.features) {
                    (held.is_listed ? arriving : departing)[{each.id.high, each.id.low}] = each;
                }
            }
            held.is_shown = std::exchange(held.is_listed, false);
            if (held.is_dropped) {
                changes.destroyed.push_back(held.chunk);
            }
            entry = held.is_dropped ? held_.erase(entry) : std::next(entry);
        }
        changes.left = place_difference(departing, arriving);
        changes.entered = place_difference(arriving, departing);
    }

    /// A feature that only passes from one chunk to another neither leaves nor enters.
    std::vector<Placement> place_difference(const Features &these, const Features &except) const {
        std::vector<Placement> placements;
        for (const auto &[id, feature] : these) {
            if (except.count(id) == 0) {
                placements.push_back(place(world_, space_, feature));
            }
        }
        return placements;
    }

    World world_;
    Space space_;
    Launch launch_;
    std::shared_ptr<ChunkBuilder> builder_;
    std::unique_ptr<fwl_planner, void (*)(fwl_planner *)> planner_;
    std::vector<fwl_chunk> listed_;
    std::vector<fwl_viewer> viewers_;
    std::vector<std::shared_ptr<Job>> jobs_;
    std::map<uint32_t, Held> held_; ///< What the engine has, shown or hidden, by slot.
};

} // namespace farwold
