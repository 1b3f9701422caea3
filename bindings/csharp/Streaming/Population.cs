// The scene's models. A feature has one, however many levels of chunks it passes through.
using System.Collections.Generic;
// After a change of recipe or seed, an id may stand for something else, or look different.
using Key = System.ValueTuple<Farwold.Id, string, double, double, float, float, int>;

namespace Farwold.Streaming
{
    sealed class Population
    {
        internal sealed class Member
        {
            public Key Key;
            public IModelView View;
            public float Height;
            public int Holders;
        }

        readonly Dictionary<Key, Member> members = new Dictionary<Key, Member>();
        readonly IScene scene;

        public Population(IScene scene) => this.scene = scene;

        /// <summary>Sets a shown chunk's models on its ground. `held` is the chunk's own.</summary>
        public void Place(in PlannedChunk chunk, Placement[] placements, List<Member> held)
        {
            for (int n = 0; n < placements.Length; n++)
            {
                ref Placement placement = ref placements[n];
                Triple place = placement.At(0);
                float parent = placement.Instance.ParentHeight;
                float height = parent + (placement.Instance.Position.Y - parent)
                    * chunk.MorphAt(place.X - chunk.Corner.X, place.Y - chunk.Corner.Y);
                if (n == held.Count) { held.Add(Hold(placement, height)); }
                if (height != held[n].Height) { held[n].View?.Raise(height - held[n].Height); }
                held[n].Height = height;
            }
        }

        public void Release(List<Member> held)
        {
            foreach (Member member in held)
            {
                if (--member.Holders > 0) { continue; }
                members.Remove(member.Key);
                member.View?.Dispose();
            }
            held.Clear();
        }

        Member Hold(in Placement placement, float height)
        {
            Feature feature = placement.Feature;
            Key key = (feature.Id, placement.Model.Name, feature.X, feature.Y, feature.Rotation,
                feature.Scale, feature.Variant);
            if (!members.TryGetValue(key, out Member member))
            {
                IModelView view = scene.ShouldSpawn(feature)
                    ? scene.Spawn(placement.Model.Name, feature, placement.At(height)) : null;
                members[key] = member = new Member { Key = key, View = view, Height = height };
            }
            member.Holders++;
            return member;
        }
    }
}
