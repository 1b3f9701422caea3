// What the parts of `farwold export` share.
#ifndef FARWOLD_CLI_EXPORT_JOB_H
#define FARWOLD_CLI_EXPORT_JOB_H

#include "cli/load.h"
#include "cli/output_file.h"
#include "cli/tiled/art.h"
#include "export/export.h"

#define MANIFEST_FILE "manifest.json"
#define RECIPE_FILE "recipe.json"
#define EDITS_FILE "edits.fwed"

typedef struct export_job {
    const options *given;
    const loaded_world *loaded;
    export_plan plan;
    loaded_art art; ///< For a tile map, as is the next.
    char *tileset_sources[TILESET_MOST_FILES];
    uint32_t tile; ///< From --tile, or kept from the export that is resumed; otherwise 0.
    json_t *manifest;
    char heading[EXPORT_NAME_BYTES]; ///< The first line of each tile's checksums.
    uint32_t written_tiles;
    uint32_t kept_tiles; ///< Of this shard's, those that an earlier run wrote.
} export_job;

typedef struct folder_path {
    char text[PATH_BYTES];
} folder_path;

// ---- folder.c -----------------------------------------------------------------------------------

/// Makes the folder and those above it, and locks it.
/// @return A descriptor for unlock_folder, or -1, having said why.
int folder_open(const export_job *job);

/// Flushes the folder's lists of files to the disk.
bool folder_sync(const export_job *job);

/// Makes the folder of a tile map's placeholders, and clears it of what a killed run left.
bool placeholders_folder_open(const export_job *job);

/// Refuses a link or a file in that folder's place.
bool check_placeholders_folder(const export_job *job);

/// Where a file of the export lies.
folder_path path_in_folder(const export_job *job, const char *name);

/// As output_open, but it never writes through a link, and the caller syncs the folder.
bool open_in_folder(output_file *file, const folder_path *path);

/// Removes a file, or a link and not its target, if it is there.
bool remove_file(const char *path);

/// Removes a link or a pipe, through which a write would leave the folder.
bool remove_if_special(const char *path);

// ---- claim.c ------------------------------------------------------------------------------------

/// Sets the height range and the manifest. Makes the folder this export's, or finds that it is
/// already, or refuses it. Then writes the files that belong to no tile.
bool folder_claim(export_job *job);

// ---- earlier.c ----------------------------------------------------------------------------------

/// @return An object whose keys name the files of the export that `manifest` describes, or NULL,
/// having said why.
json_t *earlier_files(const export_job *job, const json_t *manifest);

/// Removes those files, but for the command's inputs.
bool remove_earlier(const export_job *job, const json_t *manifest, json_t *names);

// ---- shared_files.c -----------------------------------------------------------------------------

bool write_in_folder(const export_job *job, const char *name, const void *bytes, size_t length);

/// Each tells whether the folder's copy is the same as what was given.
bool has_this_recipe(const export_job *job);
bool has_these_edits(const export_job *job);
bool has_this_input(const export_job *job, const assignment *input);

bool write_shared_files(const export_job *job);

// ---- checksums.c --------------------------------------------------------------------------------

extern const export_file CHECKSUM_FILE;

/// @return false, in silence, unless `path` is a regular file that can be read.
bool file_checksum(const char *path, uint32_t *checksum);

/// Sets the job's heading from its manifest, so that no other export's or release's tile passes.
bool set_heading(export_job *job);

/// Writes the checksums of a tile whose files are all in place.
bool record_tile(const export_job *job, uint32_t index);

/// Finds whether a tile's files are as this export wrote them, and sets aside any that is not.
bool check_tile(const export_job *job, uint32_t index, bool *is_whole);

// ---- modified_files.c ---------------------------------------------------------------------------

/// @return Whether it is a whole PNG or Tiled file, as an editor would save and damage would not.
bool is_well_formed(const char *path);

/// Says that a changed file will be written again, and first moves an edited one to a backup.
bool set_aside_modified(const char *path, bool is_edited);

// ---- provenance.c -------------------------------------------------------------------------------

/// Sets the manifest, from the plan as it stands and from what it takes to make the export again.
bool describe_export(export_job *job);

/// The name of the copy of an input, by its place in the recipe.
export_name input_file_name(const export_job *job, const char *input);

// ---- tiles.c ------------------------------------------------------------------------------------

/// Finds the lowest and highest ground or water in one shard's tiles.
bool measure_heights(const export_job *job, const uint64_t shard[2], double extremes[2]);

/// Sets the height range from --heights or --measured, or else by measuring the whole area.
bool find_heights(export_job *job);

/// Writes those of this shard's tiles that are not whole, and flushes the folder to the disk.
bool write_tiles(export_job *job);

// ---- report.c -----------------------------------------------------------------------------------

/// Prints what was written, and the numbers to type into the engine.
void report_export(const export_job *job);

#endif
