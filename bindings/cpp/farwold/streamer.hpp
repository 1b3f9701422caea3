// Keeps terrain and features around moving viewers. A plan's new chunks are handed over a few at a
// time, hidden, and all replace the old ones in one update: no frame has a hole or a crack.
#pragma once

#include "chunk_builder.hpp"

#include <functional>
#include <map>

namespace farwold {

/// What the engine has to do after an update, in this order.
struct Changes {
    std::vector<std::pair<Chunk, ChunkMeshes>> created; ///< Hidden, and without collision.
    std::vector<Chunk> shown;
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
        const char *fault = settings.layout.fault();
        if (world.info().circumference > 0) {
            fault = "a ring planet has no 3D terrain; choose a recipe without \"ring\"";
        } else if (!(settings.space.scale > 0) || settings.max_jobs < 1) {
            fault = "the scale and the number of jobs must be above 0";
        }
        if (fault) {
            error = make_error(FWL_ERROR_ARGUMENT, fault);
            return nullptr;
        }
        return std::unique_ptr<Streamer>(new Streamer(world, settings, std::move(launch)));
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
    Changes update(const std::vector<Vector> &viewers, size_t budget) {
        Changes changes;
        std::vector<Point> points;
        for (const Vector &viewer : viewers) {
            if (const std::optional<Point> point = point_under(viewer)) {
                points.push_back(*point);
            } else {
                changes.error = "a viewer is beyond the edge of the world";
            }
        }
        if (!points.empty()) {
            replan(points, changes);
        }
        launch_jobs();
        collect_jobs(budget, changes);
        if (next_ && waiting_.empty() && jobs_.empty()) {
            show(std::move(*next_), changes);
            next_.reset();
        }
        return changes;
    }

    /// Whether chunks are on their way.
    bool is_busy() const {
        return next_.has_value();
    }

    /// Whether the ground under a position is shown at that level or a finer one.
    bool has_ground(Vector position, int level) const {
        const std::optional<Point> point = point_under(position);
        return point && shown_.covers(*point, level);
    }

  private:
    using Features = std::map<std::pair<uint64_t, uint64_t>, fwl_feature>;

    Streamer(const World &world, const StreamSettings &settings, Launch launch)
        : world_(world), settings_(settings), launch_(std::move(launch)),
          builder_(std::make_shared<ChunkBuilder>(world, settings)) {
    }

    std::optional<Point> point_under(Vector position) const {
        const Point point = settings_.space.to_world(position);
        if (std::abs(point.x) <= FWL_MAX_COORDINATE && std::abs(point.y) <= FWL_MAX_COORDINATE) {
            return point;
        }
        return std::nullopt;
    }

    /// A plan is dropped if a viewer leaves its finest chunks, but never two in a row: a viewer who
    /// outruns the workers must still see new ground.
    void replan(const std::vector<Point> &viewers, Changes &changes) {
        if (next_) {
            const auto is_served = [&](Point viewer) { return next_->covers(viewer, 0); };
            if (dropped_a_plan_ || std::all_of(viewers.begin(), viewers.end(), is_served)) {
                return;
            }
            dropped_a_plan_ = true;
        }
        const Plan &plan = next_.emplace(settings_.layout, viewers, shown_);
        std::set<Chunk> missing = plan.chunks();
        for (const auto &job : jobs_) {
            job->cancelled = job->cancelled || missing.erase(job->chunk) == 0;
        }
        for (auto held = held_.begin(); held != held_.end();) {
            if (missing.erase(held->first) == 0 && shown_.chunks().count(held->first) == 0) {
                changes.destroyed.push_back(held->first);
                held = held_.erase(held);
            } else {
                ++held;
            }
        }
        waiting_.assign(missing.begin(), missing.end());
        std::sort(waiting_.begin(), waiting_.end(), [&](const Chunk &a, const Chunk &b) {
            return plan.distance_to(a) > plan.distance_to(b);
        });
    }

    void launch_jobs() {
        while (!waiting_.empty() && jobs_.size() < static_cast<size_t>(settings_.max_jobs)) {
            const auto job = jobs_.emplace_back(std::make_shared<Job>());
            job->chunk = waiting_.back();
            waiting_.pop_back();
            launch_([builder = builder_, job] { builder->run(*job); });
        }
    }

    void collect_jobs(size_t budget, Changes &changes) {
        for (auto &job : std::exchange(jobs_, {})) {
            if (!job->done || (!job->cancelled && changes.created.size() >= budget)) {
                jobs_.push_back(std::move(job));
            } else if (!job->cancelled) {
                changes.created.emplace_back(job->chunk, std::move(job->meshes));
                held_[job->chunk] = std::move(job->features);
                if (job->error.status != FWL_OK) {
                    changes.error = job->error.message;
                }
            }
        }
    }

    void show(Plan plan, Changes &changes) {
        Features arriving;
        Features departing;
        for (auto held = held_.begin(); held != held_.end();) {
            const bool stays = plan.chunks().count(held->first) > 0;
            if (!stays || shown_.chunks().count(held->first) == 0) {
                (stays ? changes.shown : changes.destroyed).push_back(held->first);
                for (const fwl_feature &feature : held->second) {
                    (stays ? arriving : departing)[{feature.id.high, feature.id.low}] = feature;
                }
            }
            held = stays ? std::next(held) : held_.erase(held);
        }
        changes.left = place_difference(departing, arriving);
        changes.entered = place_difference(arriving, departing);
        shown_ = std::move(plan);
        dropped_a_plan_ = false;
    }

    /// A feature that only passes from one chunk to another neither leaves nor enters.
    std::vector<Placement> place_difference(const Features &these, const Features &except) const {
        std::vector<Placement> placements;
        for (const auto &[id, feature] : these) {
            if (except.count(id) == 0) {
                placements.push_back(place(world_, settings_.space, feature));
            }
        }
        return placements;
    }

    World world_;
    StreamSettings settings_;
    Launch launch_;
    std::shared_ptr<ChunkBuilder> builder_;
    Plan shown_;
    std::optional<Plan> next_;
    bool dropped_a_plan_ = false;
    std::vector<Chunk> waiting_; ///< Not yet launched, the nearest last.
    std::vector<std::shared_ptr<Job>> jobs_;
    std::map<Chunk, std::vector<fwl_feature>> held_; ///< What the engine has, shown or hidden.
};

} // namespace farwold
