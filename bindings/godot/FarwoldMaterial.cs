// The look of one of a recipe's materials.
using Godot;

namespace Farwold.Nodes
{
    [GlobalClass]
    public partial class FarwoldMaterial : Resource
    {
        /// <summary>One of the recipe's materials, or a biome if it has none.</summary>
        [Export] public string Name { get; set; } = "";
        /// <summary>Its albedo's texture and colour, its roughness and its UV1 scale are used.
        /// </summary>
        [Export] public BaseMaterial3D Material { get; set; }
    }
}
