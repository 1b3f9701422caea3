// Streams a tile world, or a ring from the side, into a Tilemap around a target.
using System;
using Farwold.Streaming;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace Farwold.Components
{
    [AddComponentMenu("Farwold/Tilemap Streamer")]
    public sealed class TilemapStreamer : WorldView
    {
        [Serializable] public struct NamedTile { public string name; public TileBase tile; }

        [Tooltip("By default, the main camera.")] public Transform target;
        [Tooltip("In tiles.")] public float radius = 64;
        [Tooltip("The world's tile that lies at this object.")] public long originX, originY;
        [Tooltip("0 is the surface.")] public int level;
        [Tooltip("Tiles not named here are squares of the recipe's colour.")]
        public NamedTile[] tiles = Array.Empty<NamedTile>();

        const int ChunksPerFrame = 2;
        readonly TileBase[] block = new TileBase[TileChunk.Side * TileChunk.Side];
        ChunkStreamer<TileChunk> streamer;
        TileBase[] palette;
        Tilemap ground, top;
        (long X, long Y) origin;

        protected override void Begin()
        {
            origin = (originX, originY);
            Texture2D white = Own(new Texture2D(1, 1), "White");
            white.SetPixel(0, 0, Color.white);
            white.Apply();
            Sprite square = Own(Sprite.Create(white, new Rect(0, 0, 1, 1), Vector2.one / 2, 1, 0,
                SpriteMeshType.FullRect), "Square");
            palette = Array.ConvertAll(World.Entries(Kind.Tile), tile => DefaultTile(tile, square));
            foreach (NamedTile chosen in tiles)
            {
                palette[World.Find(Kind.Tile, chosen.name)] = chosen.tile;
            }
            Root.AddComponent<Grid>();
            (ground, top) = (AddTilemap("Ground", -2), AddTilemap("Top", -1));
            streamer = new ChunkStreamer<TileChunk>(World, TileChunk.Side, Threads,
                () => new TileChunk(World, level),
                chunk => Paint(chunk, true), chunk => Paint(chunk, false));
            Follow(Application.isPlaying ? 0 : int.MaxValue);
        }

        protected override void End()
        {
            (ground, top) = (null, null);
            streamer?.Dispose();
            streamer = null;
        }

        void Update() => Follow(ChunksPerFrame);

        void Follow(int budget)
        {
            Vector3 position = LocalPositionOf(target);
            streamer?.Update(new Frame(origin.X, origin.Y, 1).ToWorld(position.x, position.y),
                radius, budget);
        }

        TileBase DefaultTile(Entry entry, Sprite square)
        {
            if (entry.Flags.HasFlag(EntryFlags.Empty)) { return null; }
            Tile tile = Own(ScriptableObject.CreateInstance<Tile>(), entry.Name);
            (tile.sprite, tile.color) = (square, ColorOf(entry.Color));
            tile.colliderType = entry.Flags.HasFlag(EntryFlags.Solid)
                ? Tile.ColliderType.Grid : Tile.ColliderType.None;
            return tile;
        }

        Tilemap AddTilemap(string layer, int order)
        {
            Tilemap tilemap = Child(layer, Root.transform).AddComponent<Tilemap>();
            tilemap.gameObject.AddComponent<TilemapRenderer>().sortingOrder = order;
            tilemap.gameObject.AddComponent<TilemapCollider2D>();
            return tilemap;
        }

        void Paint(TileChunk chunk, bool isShown)
        {
            if (ground == null) { return; }
            (int x, int y) = chunk.FirstCell(origin.X, origin.Y);
            var bounds = new BoundsInt(x, y, 0, TileChunk.Side, TileChunk.Side, 1);
            for (int i = 0; i < block.Length; i++)
            {
                block[i] = isShown ? palette[chunk.Ground[i]] : null;
            }
            ground.SetTilesBlock(bounds, block);
            for (int i = 0; i < block.Length; i++)
            {
                block[i] = isShown && chunk.Tiles[i] != chunk.Ground[i]
                    ? palette[chunk.Tiles[i]] : null;
            }
            top.SetTilesBlock(bounds, block);
        }
    }
}
