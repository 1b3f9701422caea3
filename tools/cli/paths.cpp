// Joins paths, and makes them relative, with C++'s library.
#include "cli/paths.h"

#include <algorithm>
#include <cstring>
#include <filesystem>

namespace fs = std::filesystem;

char *path_named_by(const char *owner, const char *path) try {
    std::string named = path;
    std::replace(named.begin(), named.end(), '\\', '/');
    return strdup((fs::u8path(owner).parent_path() / fs::u8path(named)).u8string().c_str());
} catch (const std::exception &) {
    return nullptr;
}

// A link to the file itself is kept, since the images that it names lie beside the link.
char *path_from_folder(const char *folder, const char *file) try {
    const fs::path whole = fs::absolute(fs::u8path(file));
    const fs::path way = fs::proximate(whole.parent_path(), fs::absolute(fs::u8path(folder)));
    return strdup((way / whole.filename()).lexically_normal().generic_u8string().c_str());
} catch (const std::exception &) {
    return nullptr;
}
