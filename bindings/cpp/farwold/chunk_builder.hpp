// The work that runs on the engine's threads: one chunk's meshes and features.
#pragma once

#include "mesh.hpp"

#include <atomic>
#include <mutex>

namespace farwold {

struct StreamSettings {
    Space space;
    Layout layout;
    int feature_levels = 2; ///< How many of the finest levels have features.
    int max_jobs = 8;       ///< Chunks that are being built, or are waiting to be handed over.
};

/// Shared by the streamer and a worker, so that either may end first.
struct Job {
    Chunk chunk;
    std::atomic<bool> cancelled{false};
    std::atomic<bool> done{false}; ///< What follows is the worker's until this is set.
    ChunkMeshes meshes;
    std::vector<fwl_feature> features;
    fwl_error error{};
};

/// Any number of threads may run jobs at once.
class ChunkBuilder {
  public:
    ChunkBuilder(World world, const StreamSettings &settings)
        : world_(std::move(world)), settings_(settings) {
    }

    void run(Job &job) {
        if (!job.cancelled) {
            if (std::optional<Sampler> sampler = take_sampler(job.error)) {
                build(*sampler, job);
                const std::lock_guard<std::mutex> lock(mutex_);
                idle_.push_back(std::move(*sampler));
            }
        }
        job.done = true;
    }

  private:
    std::optional<Sampler> take_sampler(fwl_error &error) {
        const std::lock_guard<std::mutex> lock(mutex_);
        if (idle_.empty()) {
            return Sampler::create(world_, error);
        }
        Sampler sampler = std::move(idle_.back());
        idle_.pop_back();
        return sampler;
    }

    void build(Sampler &sampler, Job &job) const {
        const Layout &layout = settings_.layout;
        auto meshes = Mesher::build(sampler, settings_.space, layout, job.chunk, job.error);
        if (!meshes) {
            return;
        }
        job.meshes = std::move(*meshes);
        if (job.chunk.level < settings_.feature_levels) {
            auto area = sized<fwl_area>();
            area.flags = FWL_AREA_ANCHORED;
            area.x = layout.corner_of(job.chunk).x;
            area.y = layout.corner_of(job.chunk).y;
            area.width = area.height = layout.width_at(job.chunk.level);
            area.proceed_user = &job;
            area.proceed = [](void *user, double) -> int32_t {
                return !static_cast<Job *>(user)->cancelled;
            };
            sampler.list_features(area, job.features, job.error);
        }
    }

    const World world_;
    const StreamSettings settings_;
    std::mutex mutex_;
    std::vector<Sampler> idle_; ///< Kept between jobs for their caches.
};

} // namespace farwold
