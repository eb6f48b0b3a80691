"""Prints the bounds of each COLLADA file's faces as Blender imports it, in metres with Y up."""
import json
import sys

import bpy

for path in sys.argv[sys.argv.index("--") + 1 :]:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.wm.collada_import(filepath=path)
    points = []
    for instance in bpy.context.evaluated_depsgraph_get().object_instances:
        if instance.object.type == "MESH":
            mesh = instance.object.data
            points += [instance.matrix_world @ mesh.vertices[loop.vertex_index].co for loop in mesh.loops]
    axes = list(zip(*[(x, z, -y) for x, y, z in points]))
    print("BOUNDS", json.dumps({"min": list(map(min, axes)), "max": list(map(max, axes))} if axes else None))
