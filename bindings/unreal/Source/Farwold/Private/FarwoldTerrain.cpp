// The terrain actor: runs a streamer for the players, and spawns the features that it lists.
#include "FarwoldTerrain.h"

#include "Async/Async.h"
#include "Components/SceneComponent.h"
#include "Engine/StaticMesh.h"
#include "Engine/World.h"
#include "FarwoldConversions.h"
#include "GameFramework/Pawn.h"
#include "GameFramework/PlayerController.h"
#include "HAL/PlatformProcess.h"
#include "Materials/MaterialInterface.h"
#include "UObject/ConstructorHelpers.h"

AFarwoldTerrain::AFarwoldTerrain() {
    PrimaryActorTick.bCanEverTick = true;
    RootComponent = CreateDefaultSubobject<USceneComponent>(TEXT("Root"));
    // Static, so that an actor that is constructed while its level streams in loads nothing.
    using FShapeFinder = ConstructorHelpers::FObjectFinder<UStaticMesh>;
    static FShapeFinder Cube(TEXT("/Engine/BasicShapes/Cube.Cube"));
    static FShapeFinder Sphere(TEXT("/Engine/BasicShapes/Sphere.Sphere"));
    static FShapeFinder Cone(TEXT("/Engine/BasicShapes/Cone.Cone"));
    BasicShapes.Add(Cube.Object);
    BasicShapes.Add(Sphere.Object);
    BasicShapes.Add(Cone.Object);
#if WITH_EDITORONLY_DATA
    bIsSpatiallyLoaded = false; // World Partition must not unload an endless actor.
#endif
}

void AFarwoldTerrain::BeginPlay() {
    Regenerate();
    Super::BeginPlay();
}

void AFarwoldTerrain::EndPlay(const EEndPlayReason::Type Reason) {
    Clear();
    Super::EndPlay(Reason);
}

void AFarwoldTerrain::Clear() {
    TArray<uint32> Slots;
    Chunks.GetKeys(Slots);
    for (const uint32 Slot : Slots) {
        DestroyChunk(Slot);
    }
    const auto Actors = MoveTemp(SpawnedById);
    for (const auto &Entry : Actors) {
        if (Entry.Value.IsValid()) {
            Entry.Value->Destroy();
        }
    }
    // Last, since what was destroyed may have run a Blueprint that regenerated this actor.
    Streamer.reset();
    KnownPawns.Reset();
    ModelParts.clear();
    SectionMaterials.Reset();
    InUse.Reset();
}

void AFarwoldTerrain::Regenerate() {
    Clear();
    FarwoldWorld = UFarwoldWorld::CreateFarwoldWorld(Recipe, Seed, Origin, CentimetresPerUnit);
    if (!FarwoldWorld) {
        return;
    }
    farwold::StreamSettings Settings;
    Settings.space = FarwoldWorld->Space;
    Settings.step = Step;
    // A server draws nothing, so it needs no more than collision and features.
    Settings.levels = IsNetMode(NM_DedicatedServer)
                          ? FMath::Min(Levels, FMath::Max3(1, CollisionLevels, FeatureLevels))
                          : Levels;
    Settings.collision_levels = CollisionLevels;
    Settings.feature_levels = FeatureLevels;
    Settings.max_jobs = static_cast<uint32>(FMath::Max(8, 2 * ChunksPerFrame));
    const farwold::World &World = FarwoldWorld->Sampler->world();
    ChooseMaterials(World, Settings);
    ChooseModels(World, FWL_KIND_RESOURCE);
    ChooseModels(World, FWL_KIND_STRUCTURE);
    const auto Launch = [](std::function<void()> Work) {
        Async(EAsyncExecution::ThreadPool, [Work] { Work(); });
    };
    fwl_error Error{};
    Streamer = farwold::Streamer::create(World, Settings, Launch, Error);
    farwold::LogFailure(Error.message);
}

void AFarwoldTerrain::ChooseMaterials(const farwold::World &World,
                                      farwold::StreamSettings &Settings) {
    // As FNames, since one may come back from a string in another case.
    const auto Find = [&World](FName Name, uint32 &Found) {
        for (Found = 0; Found < fwl_world_count(World.get(), World.weight_kind()); Found++) {
            if (Name == FName(UTF8_TO_TCHAR(World.entry(World.weight_kind(), Found).name))) {
                return true;
            }
        }
        UE_LOG(LogFarwold, Error, TEXT("the recipe has no %s named %s"),
               World.weight_kind() == FWL_KIND_MATERIAL ? TEXT("material") : TEXT("biome"),
               *Name.ToString());
        return false;
    };
    uint32 Index = 0;
    for (const auto &Entry : Materials) {
        if (Entry.Value && Find(Entry.Key, Index)) {
            Settings.separate.push_back(Index);
            SectionMaterials.Add(Entry.Value);
        }
    }
    SectionMaterials.Add(Recipe->GroundMaterial);
    SectionMaterials.Add(Recipe->WaterMaterial);
    for (const FName Name : BlendedMaterials) {
        Settings.blended.push_back(Find(Name, Index) ? Index : 0);
    }
}

void AFarwoldTerrain::Tick(float DeltaSeconds) {
    Super::Tick(DeltaSeconds);
    std::vector<farwold::Vector> Viewers;
    for (auto Player = GetWorld()->GetPlayerControllerIterator(); Streamer && Player; ++Player) {
        if (APawn *Pawn = Player->IsValid() ? (*Player)->GetPawnOrSpectator() : nullptr) {
            Viewers.push_back(farwold::FromUnreal(Pawn->GetActorLocation()));
            LiftOntoGround(*Pawn);
        }
    }
    // At the start or after a teleport, a long frame is better than a fall through the world.
    // The wait is for the finest ground, since a coarser one may lie above the pawn. It ends if a
    // Blueprint regenerates, which might otherwise restart it for ever.
    const std::shared_ptr<farwold::Streamer> Source = Streamer;
    const size_t Budget = static_cast<size_t>(FMath::Max(ChunksPerFrame, 1));
    for (bool bIsWaiting = false; Source; bIsWaiting = true) {
        Apply(Source->update(Viewers, Budget, bIsWaiting ? 1.0F : DeltaSeconds));
        if (Streamer != Source || !Source->is_busy() ||
            !LacksGround(Viewers, bIsWaiting ? 0 : CollisionLevels - 1)) {
            break;
        }
        FPlatformProcess::Sleep(0.001F);
    }
}

bool AFarwoldTerrain::LacksGround(const std::vector<farwold::Vector> &Viewers, int32 Lod) const {
    return CollisionLevels > 0 &&
           std::any_of(Viewers.begin(), Viewers.end(), [this, Lod](farwold::Vector Viewer) {
               return !Streamer->has_ground(Viewer, Lod);
           });
}

void AFarwoldTerrain::LiftOntoGround(APawn &Pawn) {
    bool bIsKnown = false;
    KnownPawns.Add(TWeakObjectPtr<APawn>(&Pawn), &bIsKnown);
    if (!bIsKnown && Pawn.HasAuthority()) {
        FVector Location = Pawn.GetActorLocation();
        const double Clearance = 2 * Pawn.GetSimpleCollisionHalfHeight();
        Location.Z = FMath::Max(Location.Z, FarwoldWorld->GetHeight(Location) + Clearance);
        Pawn.SetActorLocation(Location, false, nullptr, ETeleportType::TeleportPhysics);
    }
}

void AFarwoldTerrain::Apply(const farwold::Changes &Changes) {
    // A Blueprint that hears of a feature or an overlap may regenerate or destroy this actor.
    const std::shared_ptr<farwold::Streamer> Source = Streamer;
    const auto Each = [&](const auto &Items, const auto &Action) {
        for (size_t Index = 0; Index < Items.size() && Streamer == Source; Index++) {
            Action(Items[Index]);
        }
    };
    farwold::LogFailure(Changes.error.c_str());
    Each(Changes.created, [this](const farwold::Chunk &Chunk) { CreateChunk(Chunk); });
    Each(Changes.morphed, [this](const farwold::Chunk &Chunk) { MorphChunk(Chunk); });
    Each(Changes.shown, [this](const farwold::Chunk &Chunk) { ShowChunk(Chunk.plan.slot, true); });
    Each(Changes.hidden,
         [this](const farwold::Chunk &Chunk) { ShowChunk(Chunk.plan.slot, false); });
    Each(Changes.destroyed, [this](const farwold::Chunk &Chunk) { DestroyChunk(Chunk.plan.slot); });
    Each(Changes.left, [this](const farwold::Placement &Placed) { RemoveFeature(Placed); });
    Each(Changes.entered, [this](const farwold::Placement &Placed) { AddFeature(Placed); });
}

void AFarwoldTerrain::RemoveFeature(const farwold::Placement &Placed) {
    const FFarwoldFeature Feature = FFarwoldFeature::From(Placed);
    TWeakObjectPtr<AActor> Spawned;
    SpawnedById.RemoveAndCopyValue(Feature.Id, Spawned);
    OnFeatureLeft.Broadcast(Feature, Spawned.Get());
    if (Spawned.IsValid()) {
        Spawned->Destroy();
    }
}

void AFarwoldTerrain::AddFeature(const farwold::Placement &Placed) {
    const FFarwoldFeature Feature = FFarwoldFeature::From(Placed);
    UClass *Class = FeatureActors.FindRef(Feature.Name);
    AActor *Spawned = nullptr;
    // A client gets a replicated actor from the server. This actor is not replicated, so its own
    // role does not tell.
    if (Class && !(IsNetMode(NM_Client) && Class->GetDefaultObject<AActor>()->GetIsReplicated())) {
        FActorSpawnParameters Parameters;
        Parameters.SpawnCollisionHandlingOverride = ESpawnActorCollisionHandlingMethod::AlwaysSpawn;
        const std::shared_ptr<farwold::Streamer> Source = Streamer;
        Spawned = GetWorld()->SpawnActor(Class, &Feature.Transform, Parameters);
        if (Streamer != Source) { // Its Begin Play ended the world that it belongs to.
            if (IsValid(Spawned)) {
                Spawned->Destroy();
            }
            return;
        }
        SpawnedById.Add(Feature.Id, Spawned);
    }
    OnFeatureEntered.Broadcast(Feature, Spawned);
}
