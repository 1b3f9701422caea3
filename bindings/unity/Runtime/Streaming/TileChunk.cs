// One block of a Tilemap. Cell (i, j) is the world's tile at the origin plus (i, j).
using System;

namespace Farwold.Streaming
{
    public sealed class TileChunk : Chunk
    {
        public const int Side = 32;
        readonly int[] channels, planes = new int[2 * Side * Side];
        readonly int level;

        public TileChunk(World world, int level) => (channels, this.level) =
            (new[] { world.Channel("ground_tile"), world.Channel("tile") }, level);

        /// <summary>Row by row from the lowest y, as SetTilesBlock takes them.</summary>
        public ReadOnlySpan<int> Ground => planes.AsSpan(0, Side * Side);
        public ReadOnlySpan<int> Tiles => planes.AsSpan(Side * Side);

        public (int X, int Y) FirstCell(long originX, long originY) =>
            checked(((int)(Column * Side - originX), (int)(Row * Side - originY)));

        public override void Generate(Context context) =>
            context.Fill<int>(new(Column * Side, Row * Side, Side, Side) { Level = level },
                channels, planes);
    }
}
