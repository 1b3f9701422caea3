// The work that runs on the engine's threads: one chunk's meshes and features.
#pragma once

#include "mesh.hpp"

#include <atomic>
#include <mutex>

namespace farwold {

struct StreamSettings {
    Space space;
    uint32_t quads = 32;      ///< Along a chunk's side.
    double step = 1;          ///< World units between the finest vertices.
    int levels = 8;           ///< Of detail. The view reaches 1.5 chunks of the next coarser one.
    int collision_levels = 2; ///< How many of the finest levels have collision.
    int feature_levels = 2;   ///< The same for features.
    uint32_t max_jobs = 8;    ///< Chunks that are being built, or are waiting to be handed over.
    /// Materials, or biomes in a world without any, by their indices: those that get a mesh of
    /// their own, and those whose weights the vertices carry.
    std::vector<uint32_t> separate, blended;
};

/// Shared by the streamer and a worker, so that either may end first.
struct Job {
    fwl_chunk chunk{};
    std::atomic<bool> cancelled{false};
    std::atomic<bool> done{false}; ///< What follows is the worker's until this is set.
    ChunkMeshes meshes;
    std::vector<fwl_feature> features;
    fwl_error error{};
};

/// Any number of threads may run jobs at once.
class ChunkBuilder {
  public:
    ChunkBuilder(World world, StreamSettings settings)
        : world_(std::move(world)), settings_(std::move(settings)) {
    }

    void run(Job &job) {
        if (!job.cancelled) {
            if (std::optional<Worker> worker = take_worker(job.error)) {
                build(*worker, job);
                const std::lock_guard<std::mutex> lock(mutex_);
                idle_.push_back(std::move(*worker));
            }
        }
        job.done = true;
    }

  private:
    struct Worker {
        Sampler sampler;
        std::unique_ptr<fwl_mesher, void (*)(fwl_mesher *)> mesher;
        MeshBuffers buffers;
    };

    std::optional<Worker> take_worker(fwl_error &error) {
        const std::lock_guard<std::mutex> lock(mutex_);
        if (!idle_.empty()) {
            Worker worker = std::move(idle_.back());
            idle_.pop_back();
            return worker;
        }
        auto options = sized<fwl_mesher_options>();
        options.flags = FWL_MESH_SKIRTS;
        options.quads = settings_.quads;
        options.axes = FWL_AXES_UNREAL;
        std::optional<Sampler> sampler = Sampler::create(world_, error);
        fwl_mesher *mesher = nullptr;
        if (!sampler || fwl_mesher_create(world_.get(), &options, &mesher, &error) != FWL_OK) {
            return std::nullopt;
        }
        auto info = sized<fwl_mesher_info>();
        fwl_mesher_get_info(mesher, &info, nullptr);
        return Worker{std::move(*sampler), {mesher, fwl_mesher_destroy}, MeshBuffers(info)};
    }

    static int32_t proceed(void *job, double) {
        return !static_cast<Job *>(job)->cancelled;
    }

    void build(Worker &worker, Job &job) const {
        const fwl_chunk &chunk = job.chunk;
        fwl_mesh &mesh = worker.buffers.open();
        mesh.proceed = proceed;
        mesh.proceed_user = &job;
        std::vector<fwl_instance> instances;
        const auto ask = [&](fwl_list &list) {
            mesh.instances = &list;
            return fwl_mesh_chunk(worker.mesher.get(), worker.sampler.get(), &chunk, &mesh,
                                  &job.error);
        };
        if (!read_list(instances, ask)) {
            return;
        }
        auto area = sized<fwl_area>();
        area.flags = FWL_AREA_ANCHORED;
        area.x = static_cast<double>(chunk.first_column) * chunk.step;
        area.y = static_cast<double>(chunk.first_row) * chunk.step;
        area.width = area.height = chunk.columns * chunk.step;
        area.proceed = proceed;
        area.proceed_user = &job;
        job.meshes = convert(worker.buffers, instances, chunk);
        job.meshes.position = settings_.space.to_engine({area.x, area.y}, 0);
        if (static_cast<int>(chunk.lod) < settings_.feature_levels) {
            worker.sampler.list_features(area, job.features, job.error);
        }
    }

    ChunkMeshes convert(const MeshBuffers &buffers, const std::vector<fwl_instance> &instances,
                        const fwl_chunk &chunk) const {
        const double side = chunk.columns * chunk.step;
        const double scale = settings_.space.scale;
        const std::vector<uint32_t> &separate = settings_.separate;
        const Mesh ground = buffers.ground(side, scale, settings_.blended);
        std::vector<size_t> parts(ground.indices.size() / 3);
        for (size_t n = 0; n < parts.size() && !separate.empty(); n++) {
            const auto own =
                std::find(separate.begin(), separate.end(), buffers.heaviest_of(3 * n));
            parts[n] = static_cast<size_t>(own - separate.begin());
        }
        ChunkMeshes meshes;
        for (size_t part = 0; part <= separate.size(); part++) {
            meshes.ground.push_back(
                ground.part([&](size_t first) { return parts[first / 3] == part; }));
        }
        if (static_cast<int>(chunk.lod) < settings_.collision_levels) {
            const size_t first_skirt = size_t{6} * chunk.columns * chunk.rows;
            meshes.collision = ground.part([&](size_t first) { return first < first_skirt; });
        }
        meshes.water = buffers.water(side, scale);
        for (const fwl_instance &each : instances) {
            const Vector position{each.position[0] * scale, each.position[1] * scale,
                                  each.position[2] * scale};
            meshes.instances.push_back(
                {each.kind, each.index, position, -each.rotation, each.scale});
        }
        return meshes;
    }

    const World world_;
    const StreamSettings settings_;
    std::mutex mutex_;
    std::vector<Worker> idle_; ///< Kept between jobs for their caches.
};

} // namespace farwold
