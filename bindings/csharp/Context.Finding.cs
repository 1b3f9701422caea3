// One thread's view of a world: features, surveys and rings.
// A call that lists into a span writes as many as fit, and returns how many there are.
using System;
#if UNITY_5_3_OR_NEWER
using Pose = Farwold.RingPose;
#endif

namespace Farwold
{
    public sealed unsafe partial class Context
    {
        delegate Status Lister<T>(Handle context, T* request, fwl_list* list, fwl_error* error)
            where T : unmanaged;

        // Kept, since a delegate made at each call would be garbage.
        static readonly Lister<Area> FeatureLister = Native.fwl_list_features;
        static readonly Lister<fwl_survey_options> TallyLister = Native.fwl_survey;
        static readonly Lister<Stretch> VertexLister = Native.fwl_ring_outline;

        public int ListFeatures(Area area, Span<Feature> features, Proceed proceed = null)
        {
            area.Size = sizeof(Area);
            return List(FeatureLister, &area, out area.Proceed, out area.ProceedUser, features,
                proceed);
        }

        public Feature Describe(Id id)
        {
            var feature = new Feature { Size = sizeof(Feature) };
            fwl_error error;
            Native.Check(Native.fwl_describe(handle, &id, &feature, null, &error), &error);
            return feature;
        }

        public Feature Describe(Id id, out Detail[] details)
        {
            using Handle.Lease lease = handle.Hold();
            var feature = new Feature { Size = sizeof(Feature) };
            fwl_list list = Native.List<fwl_detail>(null, 0);
            fwl_error error;
            Native.Check(Native.fwl_describe(handle, &id, &feature, &list, &error), &error);
            var native = new fwl_detail[list.count];
            fixed (fwl_detail* elements = native)
            {
                list = Native.List(elements, native.Length);
                Native.Check(Native.fwl_describe(handle, &id, &feature, &list, &error), &error);
            }
            details = Array.ConvertAll(native, detail => new Detail(detail));
            return feature;
        }

        /// <summary>The course of a feature of the kind River.</summary>
        public Reach DescribeReach(Id id) => Describe(id, out Detail[] details).Kind == Kind.River
            ? new Reach(details)
            : throw new ArgumentException("the feature is not a reach of a river", nameof(id));

        /// <summary>
        /// The nearest biome, structure or resource of that name, "river" or "spawn". Throws
        /// NotFound if none is that near.
        /// </summary>
        public Feature Locate(string name, double x = 0, double y = 0, double within = 0,
            int? level = null, Proceed proceed = null)
        {
            using var pins = new Pins();
            var callback = new Callback(proceed);
            using Callback owner = callback;
            var quest = new fwl_quest
            {
                size = sizeof(fwl_quest),
                flags = level.HasValue ? QuestFlags.OneLevel : QuestFlags.None,
                name = pins.Text(name),
                x = x,
                y = y,
                within = within,
                level = level ?? 0
            };
            (quest.proceed, quest.proceed_user) = (callback.Function, (IntPtr)(&callback));
            var found = new Feature { Size = sizeof(Feature) };
            fwl_error error;
            callback.Check(Native.fwl_locate(handle, &quest, &found, &error), &error);
            return found;
        }

        public int Survey(Span<Tally> tallies, double radius = 0, Proceed proceed = null)
        {
            var options = new fwl_survey_options
            {
                size = sizeof(fwl_survey_options),
                radius = radius
            };
            return List(TallyLister, &options, out options.proceed, out options.proceed_user,
                tallies, proceed);
        }

        public Pose RingToPlane(double x, double altitude)
        {
            var pose = new Pose { Size = sizeof(Pose) };
            fwl_error error;
            Native.Check(Native.fwl_ring_to_plane(handle, x, altitude, &pose, &error), &error);
            return pose;
        }

        public Pose RingFromPlane(double x, double y)
        {
            var pose = new Pose { Size = sizeof(Pose) };
            fwl_error error;
            Native.Check(Native.fwl_ring_from_plane(handle, x, y, &pose, &error), &error);
            return pose;
        }

        public int RingOutline(Stretch stretch, Span<RingVertex> vertices, Proceed proceed = null)
        {
            stretch.Size = sizeof(Stretch);
            return List(VertexLister, &stretch, out stretch.Proceed, out stretch.ProceedUser,
                vertices, proceed);
        }

        /// <summary>`function` and `user` are the request's own fields for its callback.</summary>
        int List<TRequest, T>(Lister<TRequest> lister, TRequest* request, out IntPtr function,
            out IntPtr user, Span<T> results, Proceed proceed)
            where TRequest : unmanaged where T : unmanaged
        {
            var callback = new Callback(proceed);
            using Callback owner = callback;
            (function, user) = (callback.Function, (IntPtr)(&callback));
            fwl_error error;
            fixed (T* elements = results)
            {
                fwl_list list = Native.List(elements, results.Length);
                callback.Check(lister(handle, request, &list, &error), &error);
                return checked((int)list.count);
            }
        }
    }
}
