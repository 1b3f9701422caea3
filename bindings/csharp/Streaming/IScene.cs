// What an engine gives a WorldStreamer. Every call is on the thread that updates the streamer,
// and must not update it.
using System;

namespace Farwold.Streaming
{
    public interface IScene
    {
        /// <summary>Makes a hidden chunk. Copy the geometry, whose lists are used again.</summary>
        IChunkView Load(ChunkGeometry geometry);

        /// <summary>False leaves a feature out, whether or not it has a model.</summary>
        bool ShouldSpawn(in Feature feature);

        /// <summary>
        /// Places a model that StreamOptions.Models names, or returns null. It stays while its
        /// ground changes level.
        /// </summary>
        IModelView Spawn(string name, in Feature feature, Triple place);
    }

    public interface IChunkView : IDisposable
    {
        /// <summary>Called when it appears, and when its morph changes.</summary>
        void Show(System.Numerics.Vector4 morph);

        void Hide();
    }

    public interface IModelView : IDisposable
    {
        /// <summary>The ground under it has risen by so many units.</summary>
        void Raise(float units);
    }
}
