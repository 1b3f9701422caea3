"""Places the instances of `farwold export --to unreal` in the open level of Unreal 5.

In the editor's console: py "PATH/place_in_unreal.py" "EXPORT_FOLDER"
"""

import json
import sys
from collections import defaultdict
from pathlib import Path

import unreal

# By the name of a resource or a structure, such as {"oak": "/Game/Trees/SM_Oak"}.
MESHES: dict[str, str] = {}
PLACEHOLDER = "/Engine/BasicShapes/Cone"


def add_actor(name: str, transforms: list[unreal.Transform]) -> None:
    actors = unreal.get_editor_subsystem(unreal.EditorActorSubsystem)
    actor = actors.spawn_actor_from_class(unreal.Actor, unreal.Vector(0, 0, 0))
    actor.set_actor_label(name)
    kind = unreal.HierarchicalInstancedStaticMeshComponent
    parts = unreal.get_engine_subsystem(unreal.SubobjectDataSubsystem)
    root = parts.k2_gather_subobject_data_for_instance(actor)[0]
    parts.add_new_subobject(unreal.AddNewSubobjectParams(parent_handle=root, new_class=kind))
    component = actor.get_component_by_class(kind)
    component.set_static_mesh(unreal.load_asset(MESHES.get(name, PLACEHOLDER)))
    component.add_instances(transforms, False)


def place(folder: Path) -> None:
    files = sorted(folder.glob("instances*.jsonl"))
    if not files:
        raise FileNotFoundError(f"{folder} has no instances*.jsonl")
    groups = defaultdict(list)
    for file in files:
        for line in file.read_bytes().splitlines():
            each = json.loads(line)
            location = unreal.Vector(*each["position"])
            rotation = unreal.Rotator(roll=0, pitch=0, yaw=each["rotation"])
            scale = unreal.Vector(*[each["scale"]] * 3)
            groups[each["name"]].append(unreal.Transform(location, rotation, scale))
    for name, transforms in groups.items():
        add_actor(name, transforms)


if __name__ == "__main__":
    place(Path(sys.argv[1]))
