// The actor that streams terrain. Its own transform does not move the terrain.
#pragma once

#include "CoreMinimal.h"
#include "FarwoldWorld.h"
#include "GameFramework/Actor.h"
#include "Templates/SubclassOf.h"

#include <farwold/streamer.hpp>

#include "FarwoldTerrain.generated.h"

class APawn;
class UMaterialInterface;
class UPrimitiveComponent;
class UProceduralMeshComponent;
class UStaticMesh;

DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(FFarwoldFeatureEvent, const FFarwoldFeature &, Feature,
                                             AActor *, Spawned);

UCLASS()
class FARWOLD_API AFarwoldTerrain : public AActor {
    GENERATED_BODY()

  public:
    AFarwoldTerrain();

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Farwold")
    TObjectPtr<UFarwoldRecipe> Recipe;

    /** A number, or any text. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Farwold")
    FString Seed = TEXT("1");

    /** The place, in world units, that lies at Unreal's origin. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Farwold")
    FVector2D Origin = FVector2D::ZeroVector;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Farwold")
    double CentimetresPerUnit = 100;

    /** World units between the finest vertices. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Farwold")
    double Step = 1;

    /** Each one doubles the view distance. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Farwold")
    int32 Levels = 8;

    /** How many of the finest levels have collision. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Farwold", meta = (ClampMin = 0))
    int32 CollisionLevels = 2;

    /** How many of the finest levels have features. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Farwold", meta = (ClampMin = 0))
    int32 FeatureLevels = 2;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Farwold", meta = (ClampMin = 1))
    int32 ChunksPerFrame = 4;

    /** By the recipe's materials, or its biomes if it has none. The rest get Ground Material. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Farwold")
    TMap<FName, TObjectPtr<UMaterialInterface>> Materials;

    /** Up to six of those names, whose weights go into texture coordinates 1 to 3. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Farwold")
    TArray<FName> BlendedMaterials;

    /** What to draw, with instancing, for the resources and structures of each name. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Farwold")
    TMap<FName, TObjectPtr<UStaticMesh>> Models;

    /** Draws coloured shapes for the names that are in neither Models nor Feature Actors. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Farwold")
    bool bShowPlaceholders = true;

    /** What to spawn for the resources and structures of each name. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Farwold")
    TMap<FName, TSubclassOf<AActor>> FeatureActors;

    /** For heights, biomes and features. Set when play begins. */
    UPROPERTY(Transient, DuplicateTransient, BlueprintReadOnly, Category = "Farwold")
    TObjectPtr<UFarwoldWorld> FarwoldWorld;

    UPROPERTY(BlueprintAssignable, Category = "Farwold")
    FFarwoldFeatureEvent OnFeatureEntered;

    UPROPERTY(BlueprintAssignable, Category = "Farwold")
    FFarwoldFeatureEvent OnFeatureLeft;

    /** Starts again with the present settings. */
    UFUNCTION(BlueprintCallable, Category = "Farwold")
    void Regenerate();

    virtual void Tick(float DeltaSeconds) override;

  protected:
    virtual void BeginPlay() override;
    virtual void EndPlay(const EEndPlayReason::Type Reason) override;

  private:
    /** The kind and the index of a resource or a structure. */
    using FModelKey = std::pair<fwl_kind, uint32>;

    struct FModelPart {
        TWeakObjectPtr<UStaticMesh> Mesh;
        TWeakObjectPtr<UMaterialInterface> Material;
        FTransform Offset;
        bool bCollides;
    };

    struct FChunkComponent {
        TWeakObjectPtr<UPrimitiveComponent> Component;
        bool bIsDrawn;
        bool bCollides;
    };

    struct FChunkParts {
        TWeakObjectPtr<UProceduralMeshComponent> Surface;
        TArray<FChunkComponent> Components;
    };

    void Clear();
    void ChooseMaterials(const farwold::World &World, farwold::StreamSettings &Settings);
    void ChooseModels(const farwold::World &World, fwl_kind Kind);
    void Apply(const farwold::Changes &Changes);
    void AddFeature(const farwold::Placement &Placed);
    void RemoveFeature(const farwold::Placement &Placed);
    void CreateChunk(const farwold::Chunk &Chunk);
    void CreateModels(const farwold::Chunk &Chunk, FChunkParts &Parts);
    void MorphChunk(const farwold::Chunk &Chunk);
    void ShowChunk(uint32 Slot, bool bIsShown);
    void DestroyChunk(uint32 Slot);
    bool LacksGround(const std::vector<farwold::Vector> &Viewers, int32 Lod) const;
    void LiftOntoGround(APawn &Pawn);

    /** A cube, a sphere and a cone. As a property, they are cooked. */
    UPROPERTY()
    TArray<TObjectPtr<UStaticMesh>> BasicShapes;

    UPROPERTY(Transient)
    TArray<TObjectPtr<UMaterialInterface>> SectionMaterials;

    /** Kept from the garbage collector. */
    UPROPERTY(Transient)
    TArray<TObjectPtr<UObject>> InUse;

    std::shared_ptr<farwold::Streamer> Streamer;
    TMap<uint32, FChunkParts> Chunks;
    std::map<FModelKey, TArray<FModelPart>> ModelParts;
    TMap<FString, TWeakObjectPtr<AActor>> SpawnedById;
    TSet<TWeakObjectPtr<APawn>> KnownPawns;
};
