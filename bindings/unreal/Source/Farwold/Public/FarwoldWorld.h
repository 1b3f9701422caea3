// A world for Blueprints. Locations are Unreal's, in centimetres. For the game thread only.
#pragma once

#include "CoreMinimal.h"
#include "UObject/Object.h"

#include <farwold/space.hpp>

#include "FarwoldWorld.generated.h"

class UFarwoldRecipe;

USTRUCT(BlueprintType)
struct FARWOLD_API FFarwoldFeature {
    GENERATED_BODY()

    /** The same in every run: store it to remember what the player took. */
    UPROPERTY(BlueprintReadOnly, Category = "Farwold")
    FString Id;

    UPROPERTY(BlueprintReadOnly, Category = "Farwold")
    FName Name;

    UPROPERTY(BlueprintReadOnly, Category = "Farwold")
    FTransform Transform;

    UPROPERTY(BlueprintReadOnly, Category = "Farwold")
    FBox Bounds = FBox(ForceInit);

    UPROPERTY(BlueprintReadOnly, Category = "Farwold")
    int32 Variant = 0;

    /** Turn a model of a structure's template by this, after any mirroring. */
    UPROPERTY(BlueprintReadOnly, Category = "Farwold")
    double TemplateYaw = 0;

    /** Whether to mirror that model along its X. */
    UPROPERTY(BlueprintReadOnly, Category = "Farwold")
    bool bTemplateMirrored = false;

    static FFarwoldFeature From(const farwold::Placement &Placed);
};

UCLASS(BlueprintType)
class FARWOLD_API UFarwoldWorld : public UObject {
    GENERATED_BODY()

  public:
    /** Origin is the place, in world units, that lies at Unreal's origin. None on failure. */
    UFUNCTION(BlueprintCallable, Category = "Farwold")
    static UFarwoldWorld *CreateFarwoldWorld(UFarwoldRecipe *Recipe, const FString &Seed,
                                             FVector2D Origin, double CentimetresPerUnit = 100.0);

    /** The ground's Z. Each of these functions logs why it failed. */
    UFUNCTION(BlueprintPure, Category = "Farwold")
    double GetHeight(FVector Location);

    UFUNCTION(BlueprintPure, Category = "Farwold")
    FName GetBiome(FVector Location);

    /** Any channel, such as "water" or a field, in the recipe's own units. 0 on failure. */
    UFUNCTION(BlueprintPure, Category = "Farwold")
    double GetChannel(const FString &Channel, FVector Location);

    /** The features that touch the area between two corners. */
    UFUNCTION(BlueprintCallable, Category = "Farwold")
    TArray<FFarwoldFeature> GetFeatures(FVector Corner, FVector OppositeCorner);

    /** The nearest biome, structure or resource of that name, or "spawn". */
    UFUNCTION(BlueprintCallable, Category = "Farwold")
    bool Locate(const FString &Name, FVector From, FFarwoldFeature &Found);

    farwold::Space Space;
    std::optional<farwold::Sampler> Sampler;

  private:
    std::optional<float> Sample(const char *Channel, const FVector &Location);
};
