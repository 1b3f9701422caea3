// Imports real exports into the stand-in for Unity, and holds the scene against the program's answers.
// Usage: Program FARWOLD, in an empty folder.
using System;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text.Json;
using Farwold.Import;
using UnityEngine;
using UnityEngine.Rendering;

string Run(string command) => Process.Start(new ProcessStartInfo(args[0], command) { RedirectStandardOutput = true }).StandardOutput.ReadToEnd();

float[][] Sample(string options) => Run("sample " + options).Trim().Split('\n')
    .Select(row => row.Split(',').Select(text => float.Parse(text, CultureInfo.InvariantCulture)).ToArray()).ToArray();

void Check(bool holds, string what)
{
    if (!holds)
        throw new InvalidOperationException("Not so: " + what);
}

Terrain[] Import(string folder)
{
    GameObject.All.Clear();
    ExportImporter.Import(folder, "Assets/" + folder);
    return GameObject.All.Select(each => each.GetComponent<Terrain>()).Where(each => each != null).ToArray();
}

// It has a river, a wreck and a mine.
const string Place = "survival@1 --area=-256,-128,512,512";
Run($"export {Place} --step 4 --tile 65 --to unity -o wild");
var terrains = Import("wild");
var heights = Sample("survival@1 --area=-256,-128,516,516 --step 4");
var depths = Sample("survival@1 --area=-256,-128,516,516 --step 4 --channel water");
Check(terrains.Length == 4 && terrains[0].Neighbours.SequenceEqual(new[] { null, terrains[2], terrains[1], null }), "neighbours meet");
foreach (var terrain in terrains)
{
    var (corner, data) = (terrain.transform.position, terrain.terrainData);
    int column = (int)(corner.x + 256) / 4, row = (int)(corner.z + 128) / 4;
    var water = GameObject.All.SingleOrDefault(each => each.transform.parent == terrain.transform)?.GetComponent<MeshFilter>().sharedMesh;
    var quads = (water?.vertices ?? Array.Empty<Vector3>()).Chunk(4).ToArray();
    foreach (var (x, z) in data.Weights.Keys)
    {
        float height = heights[row + z][column + x], depth = depths[row + z][column + x];
        Check(Math.Abs(corner.y + data.Heights[z, x] * data.size.y - height) < 0.01, "heights are the world's");
        Check(Math.Abs(data.Weights[(x, z)].Sum() - 1) < 1e-5, "weights sum to 1");
        Check(depth == 0 || quads.Any(quad => quad[0].z == 4 * z && quad[0].x <= 4 * x && quad[3].x > 4 * x &&
            Math.Abs(corner.y + quad[0].y - height - depth) < 0.01), "water lies at its depth");
    }
}
Check(depths.Any(row => row.Max() > 0), "there is water to check");

var features = JsonDocument.Parse(Run($"features {Place} --anchored --json")).RootElement.EnumerateArray()
    .Where(each => !each.TryGetProperty("depth", out var depth) || depth.GetDouble() == 0)
    .Select(each => ($"{each.GetProperty("kind")} {each.GetProperty("name")}", each.GetProperty("x").GetSingle() + 0.5f, each.GetProperty("y").GetSingle() + 0.5f));
var trees = terrains.SelectMany(terrain => terrain.terrainData.Trees.Select(tree => (terrain.terrainData.treePrototypes[tree.prototypeIndex].prefab.name,
    terrain.transform.position.x + 256 * tree.position.x, terrain.transform.position.z + 256 * tree.position.z)));
var structures = GameObject.All.Where(each => each.name.Contains(' '))
    .Select(each => ("structure " + each.name.Split(' ')[0], each.transform.position.x, each.transform.position.z));
Check(trees.Any() && structures.Any() && trees.Concat(structures).Order().SequenceEqual(features.Order()), "each feature is placed once");

// Twelve bands from south to north. The odd ones are wide, and each even one is coloured like the next.
var bands = Enumerable.Range(0, 12).Select(i => $$"""{"name": "b{{i}}", "height": 5, "color": "#{{i / 2 * 40 + i % 2:x2}}0000" {{(i < 11 ? $", \"when\": \"y < {i / 2 * 10 + (i % 2 == 0 ? 2 : 10)}\"" : "")}}}""");
File.WriteAllText("bands.json", $$"""{"format": 1, "biomes": [{{string.Join(",", bands)}}]}""");
Run("export bands.json --size 64 --to unity -o bands");
var whole = Import("bands").Single().terrainData;
GraphicsSettings.currentRenderPipeline = new HDRenderPipelineAsset();
var merged = Import("bands").Single().terrainData;
Check(whole.terrainLayers.Length == 12 && merged.terrainLayers.Length == 8, "HDRP has 8 layers");
Check(whole.Weights[(0, 0)][0] > 0 && whole.Weights[(0, 63)][11] > 0, "rows run north");
foreach (var (place, weights) in merged.Weights)
{
    var byPair = merged.terrainLayers.Zip(weights).ToLookup(each => int.Parse(each.First.name[1..]) / 2, each => each.Second);
    Check(whole.Weights[place].Chunk(2).Select((pair, i) => Math.Abs(pair.Sum() - byPair[i].Sum())).Max() < 1e-5, "a layer merges into its like");
}
Console.WriteLine("Unity's importer: passed");
