// The scenes that stand for one of a recipe's resources or structures.
using Godot;

namespace Farwold.Nodes
{
    [GlobalClass]
    public partial class FarwoldModel : Resource
    {
        [Export] public string Name { get; set; } = "";
        /// <summary>Each has a Node3D at its root. With none, nothing is shown.</summary>
        [Export] public Godot.Collections.Array<PackedScene> Variants { get; set; } = new();
    }
}
