// A recipe as an asset.
#pragma once

#include "CoreMinimal.h"
#include "Engine/DataAsset.h"

#include <farwold/world.hpp>

#include "FarwoldRecipe.generated.h"

class UMaterialInterface;

FARWOLD_API DECLARE_LOG_CATEGORY_EXTERN(LogFarwold, Log, All);

UCLASS(BlueprintType)
class FARWOLD_API UFarwoldRecipe : public UDataAsset {
    GENERATED_BODY()

  public:
    /** The recipe's JSON. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Farwold", meta = (MultiLine = true))
    FString Text;

    /** Errors and warnings, each with its line and column. */
    UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Farwold", meta = (MultiLine = true))
    FString Findings;

    /** Vertex colour holds the ground's colour, and its alpha a roughness. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Farwold")
    TObjectPtr<UMaterialInterface> GroundMaterial;

    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Farwold")
    TObjectPtr<UMaterialInterface> WaterMaterial;

    /** For the shapes that stand in for models. Its vector parameter Color is set for each. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Farwold")
    TObjectPtr<UMaterialInterface> PlaceholderMaterial;

#if WITH_EDITORONLY_DATA
    /** What Reimport reads. */
    UPROPERTY(VisibleAnywhere, Category = "Farwold")
    FString SourceFile;
#endif

    /** Sets and logs the findings. Empty if one is an error. */
    std::shared_ptr<fwl_recipe> Parse();

#if WITH_EDITOR
    virtual void PostEditChangeProperty(FPropertyChangedEvent &Event) override;
#endif
};
