// The Blueprint functions.
#include "FarwoldWorld.h"

#include "FarwoldConversions.h"
#include "UObject/Package.h"

FFarwoldFeature FFarwoldFeature::From(const farwold::Placement &Placed) {
    FFarwoldFeature Feature;
    Feature.Id = UTF8_TO_TCHAR(Placed.id.c_str());
    Feature.Name = FName(UTF8_TO_TCHAR(Placed.name));
    Feature.Transform = FTransform(FRotator(0, Placed.yaw, 0), farwold::ToUnreal(Placed.position),
                                   FVector(Placed.scale));
    Feature.Bounds = FBox(farwold::ToUnreal(Placed.low), farwold::ToUnreal(Placed.high));
    Feature.Variant = static_cast<int32>(Placed.variant);
    Feature.TemplateYaw = Placed.template_yaw;
    Feature.bTemplateMirrored = Placed.is_template_mirrored;
    return Feature;
}

UFarwoldWorld *UFarwoldWorld::CreateFarwoldWorld(UFarwoldRecipe *Recipe, const FString &Seed,
                                                 FVector2D Origin, double CentimetresPerUnit) {
    if (!Recipe || CentimetresPerUnit <= 0) {
        farwold::LogFailure("a world needs a recipe, and centimetres per unit above 0");
        return nullptr;
    }
    const std::shared_ptr<fwl_recipe> Parsed = Recipe->Parse();
    if (!Parsed) {
        return nullptr;
    }
    fwl_error Error{};
    UFarwoldWorld *Made = NewObject<UFarwoldWorld>();
    Made->Space = {{Origin.X, Origin.Y}, CentimetresPerUnit};
    const uint64_t Number = fwl_seed_from_text(TCHAR_TO_UTF8(*Seed));
    if (const auto Created = farwold::World::create(Parsed, Number, Error)) {
        Made->Sampler = farwold::Sampler::create(*Created, Error);
    }
    farwold::LogFailure(Error.message);
    return Made->Sampler ? Made : nullptr;
}

std::optional<float> UFarwoldWorld::Sample(const char *Channel, const FVector &Location) {
    if (!Sampler) {
        farwold::LogFailure("this world was not made by Create Farwold World");
        return std::nullopt;
    }
    fwl_error Error{};
    const farwold::Point At = Space.to_world(farwold::FromUnreal(Location));
    const std::optional<float> Value = Sampler->sample(Channel, At.x, At.y, Error);
    farwold::LogFailure(Error.message);
    return Value;
}

double UFarwoldWorld::GetHeight(FVector Location) {
    return Space.to_engine({}, Sample("height", Location).value_or(0.0F)).z;
}

FName UFarwoldWorld::GetBiome(FVector Location) {
    if (const std::optional<float> Index = Sample("biome", Location)) {
        const fwl_entry Biome =
            Sampler->world().entry(FWL_KIND_BIOME, static_cast<uint32_t>(*Index));
        return FName(UTF8_TO_TCHAR(Biome.name));
    }
    return NAME_None;
}

double UFarwoldWorld::GetChannel(const FString &Channel, FVector Location) {
    return Sample(TCHAR_TO_UTF8(*Channel), Location).value_or(0.0F);
}

TArray<FFarwoldFeature> UFarwoldWorld::GetFeatures(FVector Corner, FVector OppositeCorner) {
    const fwl_area Area =
        Space.area_between(farwold::FromUnreal(Corner), farwold::FromUnreal(OppositeCorner));
    std::vector<fwl_feature> Listed;
    fwl_error Error{};
    if (Sampler && !Sampler->list_features(Area, Listed, Error)) {
        farwold::LogFailure(Error.message);
    }
    TArray<FFarwoldFeature> Features;
    for (const fwl_feature &Feature : Listed) {
        Features.Add(FFarwoldFeature::From(farwold::place(Sampler->world(), Space, Feature)));
    }
    return Features;
}

bool UFarwoldWorld::Locate(const FString &Name, FVector From, FFarwoldFeature &Found) {
    if (!Sampler) {
        return false;
    }
    fwl_error Error{};
    const farwold::Point At = Space.to_world(farwold::FromUnreal(From));
    const auto Nearest = Sampler->locate(TCHAR_TO_UTF8(*Name), At.x, At.y, Error);
    if (Nearest) {
        Found = FFarwoldFeature::From(farwold::place(Sampler->world(), Space, *Nearest));
    }
    farwold::LogFailure(Error.message);
    return Nearest.has_value();
}
