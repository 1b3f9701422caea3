@tool
extends EditorScript
## Places the instances of `farwold export --to godot` in the open scene of Godot 4.
## Set FOLDER, and choose File > Run in the script editor.

const FOLDER := "res://terrain"
## By the name of a resource or a structure, such as {"oak": "res://oak.tres"}.
const MESHES := {}


func _run() -> void:
	var groups := {}
	for file in DirAccess.get_files_at(FOLDER):
		if not file.match("instances*.jsonl"):
			continue
		for line in FileAccess.get_file_as_string(FOLDER.path_join(file)).split("\n", false):
			var each: Dictionary = JSON.parse_string(line)
			var at: Array = each["position"]
			var turn := Basis(Vector3.UP, deg_to_rad(each["rotation"]))
			var pose := Transform3D(
				turn.scaled(Vector3.ONE * each["scale"]), Vector3(at[0], at[1], at[2])
			)
			if not groups.has(each["name"]):
				groups[each["name"]] = []
			groups[each["name"]].append(pose)
	if groups.is_empty():
		push_error("%s has no instances" % FOLDER)
	for model in groups:
		_add_node(model, groups[model])


func _add_node(model: String, poses: Array) -> void:
	var copies := MultiMesh.new()
	copies.transform_format = MultiMesh.TRANSFORM_3D
	copies.mesh = load(MESHES[model]) if MESHES.has(model) else CapsuleMesh.new()
	copies.instance_count = poses.size()
	for i in poses.size():
		copies.set_instance_transform(i, poses[i])
	var node := MultiMeshInstance3D.new()
	node.name = model
	node.multimesh = copies
	var root := EditorInterface.get_edited_scene_root()
	root.add_child(node, true)
	node.owner = root
