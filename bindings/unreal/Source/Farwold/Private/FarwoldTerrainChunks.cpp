// The terrain actor's components for one chunk: its surfaces, its collision and its models.
#include "Components/InstancedStaticMeshComponent.h"
#include "Engine/StaticMesh.h"
#include "FarwoldConversions.h"
#include "FarwoldTerrain.h"
#include "Materials/MaterialInstanceDynamic.h"
#include "ProceduralMeshComponent.h"

#include <farwold/placeholders.hpp>

namespace {

struct FFarwoldSection {
    TArray<FVector> Positions;
    TArray<FVector> Normals;
    TArray<FVector2D> UVs[4];
    TArray<FLinearColor> Colors;
    TArray<FProcMeshTangent> Tangents;

    FFarwoldSection(const farwold::Mesh &Mesh, const float *Morph) {
        for (const farwold::Vertex &Own : Mesh.vertices) {
            const farwold::Vertex Vertex = Own.morphed(Morph);
            Positions.Add(farwold::ToUnreal(Vertex.position));
            Normals.Add(farwold::ToUnreal(Vertex.normal));
            UVs[0].Emplace(Vertex.uv[0], Vertex.uv[1]);
            for (int32 Set = 1; Set < 4; Set++) {
                UVs[Set].Emplace(Vertex.values[2 * Set - 2], Vertex.values[2 * Set - 1]);
            }
            Colors.Emplace(Vertex.color[0], Vertex.color[1], Vertex.color[2], Vertex.roughness);
            Tangents.Emplace(farwold::ToUnreal(Vertex.tangent()), false);
        }
    }
};

// Creating and updating a section have opposite defaults for this.
constexpr bool bFarwoldColorsToSRGB = false;

void CreateFarwoldSection(UProceduralMeshComponent &Component, int32 Index,
                          const farwold::Mesh &Mesh, const float *Morph, bool bCollides) {
    const FFarwoldSection Section(Mesh, Morph);
    const TArray<int32> Indices(Mesh.indices.data(), static_cast<int32>(Mesh.indices.size()));
    Component.CreateMeshSection_LinearColor(Index, Section.Positions, Indices, Section.Normals,
                                            Section.UVs[0], Section.UVs[1], Section.UVs[2],
                                            Section.UVs[3], Section.Colors, Section.Tangents,
                                            bCollides, bFarwoldColorsToSRGB);
}

/** By section: the ground's, and then the water. */
TArray<const farwold::Mesh *> FarwoldSectionsOf(const farwold::ChunkMeshes &Meshes) {
    TArray<const farwold::Mesh *> Sections;
    for (const farwold::Mesh &Mesh : Meshes.ground) {
        Sections.Add(&Mesh);
    }
    Sections.Add(&Meshes.water);
    return Sections;
}

/** Hidden, without collision, and not yet registered. */
template <typename ComponentType>
ComponentType *NewFarwoldComponent(AActor *Owner, const farwold::Chunk &Chunk,
                                   EComponentMobility::Type Mobility) {
    ComponentType *Component = NewObject<ComponentType>(Owner, NAME_None, RF_Transient);
    Component->SetRelativeLocation(farwold::ToUnreal(Chunk.meshes->position));
    Component->SetMobility(Mobility);
    Component->SetVisibility(false);
    Component->SetCollisionProfileName(TEXT("NoCollision"));
    return Component;
}

/** Makes a mesh of any size and pivot fill the placeholder's box. */
FTransform FitFarwoldShape(const UStaticMesh &Shape, const farwold::Placeholder &Part,
                           double Centimetres) {
    const FBox Own = Shape.GetBoundingBox();
    const FVector Stretch =
        FVector(Part.width, Part.width, Part.tallness) * Centimetres / Own.GetSize();
    const FVector Middle(0, 0, Part.height * Centimetres);
    return FTransform(FRotator::ZeroRotator, Middle - Own.GetCenter() * Stretch, Stretch);
}

} // namespace

void AFarwoldTerrain::ChooseModels(const farwold::World &World, fwl_kind Kind) {
    for (uint32 Index = 0; Index < fwl_world_count(World.get(), Kind); Index++) {
        const FName Name(UTF8_TO_TCHAR(World.entry(Kind, Index).name));
        TArray<FModelPart> &Parts = ModelParts[{Kind, Index}];
        if (UStaticMesh *Model = Models.FindRef(Name)) {
            InUse.Add(Model);
            Parts.Add({Model, nullptr, FTransform::Identity, true});
        }
        if (!bShowPlaceholders || Models.Contains(Name) || FeatureActors.Contains(Name) ||
            IsNetMode(NM_DedicatedServer)) {
            continue;
        }
        for (const farwold::Placeholder &Part : farwold::placeholders_for(World, Kind, Index)) {
            UMaterialInstanceDynamic *Paint = nullptr;
            if (Recipe->PlaceholderMaterial) {
                Paint = UMaterialInstanceDynamic::Create(Recipe->PlaceholderMaterial, this);
                Paint->SetVectorParameterValue(
                    TEXT("Color"), FLinearColor(Part.color[0], Part.color[1], Part.color[2]));
                InUse.Add(Paint);
            }
            if (UStaticMesh *Shape = BasicShapes[Part.shape]) {
                Parts.Add({Shape, Paint, FitFarwoldShape(*Shape, Part, CentimetresPerUnit), false});
            }
        }
    }
}

void AFarwoldTerrain::CreateModels(const farwold::Chunk &Chunk, FChunkParts &Parts) {
    std::map<FModelKey, TArray<FTransform>> Placed;
    for (const farwold::Instance &Instance : Chunk.meshes->instances) {
        Placed[{Instance.kind, Instance.index}].Emplace(FRotator(0, Instance.yaw, 0),
                                                        farwold::ToUnreal(Instance.position),
                                                        FVector(Instance.scale));
    }
    for (const auto &Entry : Placed) {
        for (const FModelPart &Part : ModelParts[Entry.first]) {
            TArray<FTransform> Transforms;
            for (const FTransform &Transform : Entry.second) {
                Transforms.Add(Part.Offset * Transform);
            }
            auto *Component = NewFarwoldComponent<UInstancedStaticMeshComponent>(
                this, Chunk, EComponentMobility::Stationary);
            Component->SetStaticMesh(Part.Mesh.Get());
            if (Part.Material.IsValid()) {
                Component->SetMaterial(0, Part.Material.Get());
            }
            Component->AddInstances(Transforms, false);
            Parts.Components.Add(
                {Component, true, Part.bCollides && !Chunk.meshes->collision.indices.empty()});
        }
    }
}

void AFarwoldTerrain::CreateChunk(const farwold::Chunk &Chunk) {
    FChunkParts &Parts = Chunks.Add(Chunk.plan.slot);
    if (!IsNetMode(NM_DedicatedServer)) {
        auto *Surface =
            NewFarwoldComponent<UProceduralMeshComponent>(this, Chunk, EComponentMobility::Movable);
        const TArray<const farwold::Mesh *> Sections = FarwoldSectionsOf(*Chunk.meshes);
        for (int32 Index = 0; Index < Sections.Num(); Index++) {
            if (!Sections[Index]->indices.empty()) {
                CreateFarwoldSection(*Surface, Index, *Sections[Index], Chunk.plan.morph, false);
                Surface->SetMaterial(Index, SectionMaterials[Index]);
            }
        }
        Parts.Surface = Surface;
        Parts.Components.Add({Surface, true, false});
    }
    if (!Chunk.meshes->collision.indices.empty()) {
        // It never morphs. It is static, since a character on a movable floor would send its place
        // relative to a component that no other machine knows.
        auto *Floor =
            NewFarwoldComponent<UProceduralMeshComponent>(this, Chunk, EComponentMobility::Static);
        Floor->bUseAsyncCooking = false; // So that it is ready when the chunk is shown.
        CreateFarwoldSection(*Floor, 0, Chunk.meshes->collision, Chunk.plan.morph, true);
        Floor->SetMaterial(0, SectionMaterials.Last(1)); // The ground's, for its physical material.
        Parts.Components.Add({Floor, false, true});
    }
    CreateModels(Chunk, Parts);
    for (const FChunkComponent &Part : Parts.Components) {
        Part.Component->RegisterComponent();
        AddInstanceComponent(Part.Component.Get());
    }
}

void AFarwoldTerrain::MorphChunk(const farwold::Chunk &Chunk) {
    UProceduralMeshComponent *Surface = Chunks.FindOrAdd(Chunk.plan.slot).Surface.Get();
    const TArray<const farwold::Mesh *> Sections = FarwoldSectionsOf(*Chunk.meshes);
    for (int32 Index = 0; Surface && Index < Sections.Num(); Index++) {
        if (!Sections[Index]->indices.empty()) {
            const FFarwoldSection Section(*Sections[Index], Chunk.plan.morph);
            Surface->UpdateMeshSection_LinearColor(Index, Section.Positions, Section.Normals,
                                                   Section.UVs[0], Section.UVs[1], Section.UVs[2],
                                                   Section.UVs[3], Section.Colors, Section.Tangents,
                                                   bFarwoldColorsToSRGB);
        }
    }
}

void AFarwoldTerrain::ShowChunk(uint32 Slot, bool bIsShown) {
    // A copy, since a change of collision can run a Blueprint that regenerates this actor.
    const FChunkParts Parts = Chunks.FindRef(Slot);
    for (const FChunkComponent &Part : Parts.Components) {
        if (Part.Component.IsValid()) {
            Part.Component->SetVisibility(bIsShown && Part.bIsDrawn);
            if (Part.bCollides) {
                Part.Component->SetCollisionProfileName(bIsShown ? TEXT("BlockAll")
                                                                 : TEXT("NoCollision"));
            }
        }
    }
}

void AFarwoldTerrain::DestroyChunk(uint32 Slot) {
    FChunkParts Parts;
    Chunks.RemoveAndCopyValue(Slot, Parts);
    for (const FChunkComponent &Part : Parts.Components) {
        if (Part.Component.IsValid()) {
            Part.Component->DestroyComponent();
        }
    }
}
