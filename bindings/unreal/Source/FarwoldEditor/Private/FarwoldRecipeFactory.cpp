// Reading a recipe file into its asset, and making the materials that show its colours.
#include "FarwoldRecipeFactory.h"

#include "AssetRegistry/AssetRegistryModule.h"
#include "FarwoldRecipe.h"
#include "Logging/MessageLog.h"
#include "MaterialEditingLibrary.h"
#include "Materials/Material.h"
#include "Materials/MaterialExpressionVectorParameter.h"
#include "Materials/MaterialExpressionVertexColor.h"
#include "Misc/FileHelper.h"
#include "Misc/Paths.h"
#include "Modules/ModuleManager.h"
#include "UObject/Package.h"

IMPLEMENT_MODULE(FDefaultModuleImpl, FarwoldEditor)

// It is an asset of the project, so it is cooked.
static UMaterial *FindOrMakeMaterial(const FString &Name, void (*Wire)(UMaterial &)) {
    const FString Package = TEXT("/Game/Farwold/") + Name;
    if (UMaterial *Found = LoadObject<UMaterial>(nullptr, *(Package + TEXT(".") + Name), nullptr,
                                                 LOAD_NoWarn | LOAD_Quiet)) {
        return Found;
    }
    UMaterial *Material =
        NewObject<UMaterial>(CreatePackage(*Package), FName(*Name), RF_Public | RF_Standalone);
    Wire(*Material);
    Material->PostEditChange();
    FAssetRegistryModule::AssetCreated(Material);
    Material->MarkPackageDirty();
    return Material;
}

// Unreal's own vertex colour material is unlit.
static void WireVertexColor(UMaterial &Material) {
    UMaterialExpression *Color = UMaterialEditingLibrary::CreateMaterialExpression(
        &Material, UMaterialExpressionVertexColor::StaticClass());
    constexpr int32 ColorOutput = 0;
    constexpr int32 AlphaOutput = 4;
    Material.GetEditorOnlyData()->BaseColor.Connect(ColorOutput, Color);
    Material.GetEditorOnlyData()->Roughness.Connect(AlphaOutput, Color);
}

static void WirePlaceholder(UMaterial &Material) {
    auto *Color = CastChecked<UMaterialExpressionVectorParameter>(
        UMaterialEditingLibrary::CreateMaterialExpression(
            &Material, UMaterialExpressionVectorParameter::StaticClass()));
    Color->ParameterName = TEXT("Color");
    Material.GetEditorOnlyData()->BaseColor.Connect(0, Color);
    bool bNeedsRecompile = false;
    UMaterialEditingLibrary::SetMaterialUsage(&Material, MATUSAGE_InstancedStaticMeshes,
                                              bNeedsRecompile);
}

static void AddMissingMaterials(UFarwoldRecipe &Recipe) {
    for (TObjectPtr<UMaterialInterface> *Surface :
         {&Recipe.GroundMaterial, &Recipe.WaterMaterial}) {
        if (!*Surface) {
            *Surface = FindOrMakeMaterial(TEXT("M_Farwold"), WireVertexColor);
        }
    }
    if (!Recipe.PlaceholderMaterial) {
        Recipe.PlaceholderMaterial =
            FindOrMakeMaterial(TEXT("M_FarwoldPlaceholder"), WirePlaceholder);
    }
}

static void ShowFindings(UFarwoldRecipe &Recipe) {
    if (!Recipe.Parse()) {
        FMessageLog Log(TEXT("AssetTools"));
        Log.Error(FText::FromString(Recipe.Findings));
        Log.Open();
    }
}

UFarwoldRecipeFactory::UFarwoldRecipeFactory() {
    SupportedClass = UFarwoldRecipe::StaticClass();
    bEditorImport = true;
    Formats.Add(TEXT("farwold;Farwold recipe"));
}

// The base class accepts only .t3d files, whatever Formats holds.
bool UFarwoldRecipeFactory::FactoryCanImport(const FString &Filename) {
    return FPaths::GetExtension(Filename) == TEXT("farwold");
}

UObject *UFarwoldRecipeFactory::FactoryCreateFile(UClass *InClass, UObject *InParent, FName InName,
                                                  EObjectFlags Flags, const FString &Filename,
                                                  const TCHAR *Parms, FFeedbackContext *Warn,
                                                  bool &bOutOperationCanceled) {
    FString Text;
    if (!FFileHelper::LoadFileToString(Text, *Filename)) {
        UE_LOG(LogFarwold, Error, TEXT("cannot read %s"), *Filename);
        return nullptr;
    }
    UFarwoldRecipe *Recipe = NewObject<UFarwoldRecipe>(InParent, InClass, InName, Flags);
    Recipe->Text = Text;
    Recipe->SourceFile = FPaths::ConvertRelativePathToFull(Filename);
    AddMissingMaterials(*Recipe);
    ShowFindings(*Recipe);
    return Recipe;
}

bool UFarwoldRecipeFactory::CanReimport(UObject *Object, TArray<FString> &OutFilenames) {
    const UFarwoldRecipe *Recipe = Cast<UFarwoldRecipe>(Object);
    if (Recipe) {
        OutFilenames.Add(Recipe->SourceFile);
    }
    return Recipe != nullptr;
}

void UFarwoldRecipeFactory::SetReimportPaths(UObject *Object, const TArray<FString> &Paths) {
    if (UFarwoldRecipe *Recipe = Cast<UFarwoldRecipe>(Object); Recipe && Paths.Num() == 1) {
        Recipe->SourceFile = FPaths::ConvertRelativePathToFull(Paths[0]);
    }
}

EReimportResult::Type UFarwoldRecipeFactory::Reimport(UObject *Object) {
    UFarwoldRecipe *Recipe = Cast<UFarwoldRecipe>(Object);
    FString Text;
    if (!Recipe || !FFileHelper::LoadFileToString(Text, *Recipe->SourceFile)) {
        return EReimportResult::Failed;
    }
    Recipe->Modify();
    Recipe->Text = Text;
    AddMissingMaterials(*Recipe);
    ShowFindings(*Recipe);
    return EReimportResult::Succeeded;
}
