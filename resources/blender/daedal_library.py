"""Daedal's asset library inside Blender. All that it does, it does through the `daedal` command."""

import json
import os
import shutil
import subprocess
import tempfile
import textwrap
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import bpy

bl_info = {
    "name": "Daedal Library",
    "description": "Check files out and in, and send exports to Daedal",
    "version": (1, 0, 0),
    "blender": (3, 4, 0),
    "location": "File > Daedal Library",
    "category": "System",
}

# The command line


class Failure(Exception):
    """Something that the artist can act on."""


def program():
    named = bpy.context.preferences.addons[__name__].preferences.program
    found = shutil.which(bpy.path.abspath(named))
    if not found:
        raise Failure(f'The command "{named}" is not found. Set its path in the preferences of this add-on.')
    if not found.lower().endswith((".cmd", ".bat")):
        return [found]
    # A batch file would hand comments and file names to a shell, so this starts what it would start.
    folder = Path(found).parent
    script = folder / "node_modules" / "daedal" / "bin" / "daedal.cjs"
    if script.exists():
        return ["node", str(script)]
    return [str(folder.parent.parent / "Daedal.exe"), "--no-sandbox", "--no-zygote", "--log-level=3", "--cli", "--"]


def run(command, folder):
    """Gives the JSON lines, and what the command said beside them. It touches nothing of Blender's."""
    quiet = getattr(subprocess, "CREATE_NO_WINDOW", 0)
    try:
        done = subprocess.run(
            [*command, "--json"],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            creationflags=quiet,
        )
    except OSError as error:
        raise Failure(f"Daedal does not start: {error}") from error
    if done.returncode:
        raise Failure(done.stderr.strip() or done.stdout.strip() or "Daedal failed.")
    return [json.loads(line) for line in done.stdout.split("\n") if line.strip()], done.stderr.splitlines()


def root_of(file):
    folders = Path(file).resolve().parents if file else []
    return next((folder for folder in folders if (folder / ".daedal" / "folder.json").exists()), None)


def library(verb, file, *more):
    return run([*program(), "library", verb, file, *more], root_of(file))


def status_of(file):
    return library("status", file)[0][0]


# Warnings


def warning_for(status):
    name, asset = Path(status["path"]).name, status["asset"]
    if not asset:
        return None
    lock, lines = asset["lock"], []
    if status["isOutOfDate"]:
        latest = f"the library has revision {asset['revision']}" if asset["hash"] else "it was deleted"
        lines.append(f"{name} is out of date: {latest}.")
    if lock and not status["isCheckedOut"]:
        since = lock["since"][:16].replace("T", " ")
        lines.append(f"{name} is checked out by {lock['holder']} at {lock['place']} since {since} UTC.")
    elif not lock:
        lines.append(f"{name} is not checked out.")
    return " ".join(lines) or None


def warn(text, has_remedy):
    print(f"Daedal: {text}")
    if bpy.app.background:
        return

    def draw(menu, _context):
        for line in textwrap.wrap(text, 90):
            menu.layout.label(text=line)
        if has_remedy:
            menu.layout.separator()
            menu.layout.operator(CheckOut.bl_idname)
            menu.layout.operator(GetLatest.bl_idname)

    manager = bpy.context.window_manager
    with bpy.context.temp_override(window=manager.windows[0]):
        manager.popup_menu(draw, title="Daedal Library", icon="ERROR")


def stamp_of(file):
    stats = os.stat(file) if os.path.exists(file) else None
    return stats and (stats.st_mtime_ns, stats.st_size)


# The stamp of the open file when Blender last read or wrote it.
opened = {"stamp": None}


@bpy.app.handlers.persistent
def look_at_file(*_):
    """Asks beside Blender's own work, so that a server that is away holds nothing up."""
    file = bpy.data.filepath
    opened["stamp"] = stamp_of(file)
    if not root_of(file):
        return
    try:
        command = [*program(), "library", "status", file, "--if-approved"]
    except Failure as failure:
        bpy.app.timers.register(lambda text=str(failure): warn(text, False), first_interval=0.2)
        return
    asker = ThreadPoolExecutor(1)
    answer = asker.submit(run, command, root_of(file))
    asker.shutdown(wait=bpy.app.background)

    def tell():
        if not answer.done():
            return 0.2
        if bpy.data.filepath != file:
            return None
        if answer.exception():
            warn(f"The library was not asked about this file. {answer.exception()}", False)
        elif text := warning_for(answer.result()[0][0]):
            warn(text, True)
        return None

    if bpy.app.background:
        tell()
    else:
        bpy.app.timers.register(tell, first_interval=0.2)


def follow_disk():
    """Opens the file again if another revision has replaced it: saving the old one would undo that revision."""
    file = bpy.data.filepath
    if stamp_of(file) in (opened["stamp"], None):
        return []
    notes = []
    if bpy.data.is_dirty:
        copy = root_of(file) / ".daedal" / "set-aside" / time.strftime("%Y-%m-%dT%H-%M-%S") / Path(file).name
        copy.parent.mkdir(parents=True, exist_ok=True)
        bpy.ops.wm.save_as_mainfile(filepath=str(copy), copy=True)
        opened["stamp"] = None  # Saving a copy counts as a save, yet the open file is still the older one.
        notes.append(f"Your unsaved changes to the older revision are in {copy}.")

    def reopen():
        bpy.ops.wm.open_mainfile(filepath=file, load_ui=False)
        if notes:
            bpy.app.timers.register(lambda: warn(notes[0], False), first_interval=0.2)

    # Loading a file frees the operator that is running.
    if bpy.app.background:
        reopen()
    else:
        bpy.app.timers.register(reopen)
    return notes


@bpy.app.handlers.persistent
def note_save(*_):
    opened["stamp"] = stamp_of(bpy.data.filepath)


# Commands


class Command:
    """`work` gives the lines to report."""

    @classmethod
    def poll(cls, _context):
        cls.poll_message_set("This file is in no working folder of a Daedal library")
        return root_of(bpy.data.filepath) is not None

    def execute(self, context):
        try:
            lines = self.work(context)
        except Failure as failure:
            self.report({"ERROR"}, str(failure))
            return {"CANCELLED"}
        self.report({"INFO"}, " ".join(lines))
        return {"FINISHED"}


class CheckOut(Command, bpy.types.Operator):
    """Lock this file for yourself, and open its latest revision"""

    bl_idname = "daedal.check_out"
    bl_label = "Check Out"

    def work(self, _context):
        _, notes = library("checkout", bpy.data.filepath)
        return ["Checked out.", *notes, *follow_disk()]


class GetLatest(Command, bpy.types.Operator):
    """Open the latest revision of this file. Changes that you have saved stay"""

    bl_idname = "daedal.get_latest"
    bl_label = "Get Latest"

    def work(self, _context):
        library("sync", bpy.data.filepath)
        return ["This is the latest revision.", *follow_disk()]


class CheckIn(Command, bpy.types.Operator):
    """Save this file, and store it in the library with the model that it is exported to"""

    bl_idname = "daedal.check_in"
    bl_label = "Check In"

    comment: bpy.props.StringProperty(name="Comment", description="What changed, and why", options={"SKIP_SAVE"})
    keep: bpy.props.BoolProperty(name="Keep checked out")

    def invoke(self, context, _event):
        return context.window_manager.invoke_props_dialog(self, width=500)

    def work(self, context):
        file, model = bpy.data.filepath, model_of(context.scene)
        if not self.comment.strip():
            raise Failure("A check-in needs a comment that says what changed.")
        if stamp_of(file) not in (opened["stamp"], None):
            raise Failure("Another revision has replaced this file since it was opened. Get Latest opens that one.")
        status = status_of(file)
        if status["asset"] and not status["isCheckedOut"]:
            raise Failure(warning_for(status))
        bpy.ops.wm.save_mainfile()
        message, notes = f"--message={self.comment}", []
        if not status["asset"]:
            _, notes = library("add", file, message)
            if self.keep:
                library("checkout", file)
        held = [model] if root_of(model) == root_of(file) and status_of(model)["isCheckedOut"] else []
        _, more = library("checkin", file, *held, message, *(["--keep"] if self.keep else []))
        return [f"Checked in revision {status_of(file)['have']}.", *notes, *more]


def model_of(scene):
    model = scene.daedal_model and os.path.abspath(bpy.path.abspath(scene.daedal_model))
    return model if os.path.isfile(model) else ""


def has_collada():
    return getattr(bpy.app.build_options, "collada", False)


class SendExport(Command, bpy.types.Operator):
    """Update a COLLADA file from this scene. What was changed in Daedal stays"""

    bl_idname = "daedal.send_export"
    bl_label = "Send Export"

    filepath: bpy.props.StringProperty(subtype="FILE_PATH", options={"SKIP_SAVE"})
    filter_glob: bpy.props.StringProperty(default="*.dae;*.zae;*.kmz", options={"HIDDEN"})
    use_gltf: bpy.props.BoolProperty(name="Through glTF", description="Always so where Blender cannot write COLLADA")

    @classmethod
    def poll(cls, _context):
        return True

    def invoke(self, context, _event):
        self.filepath = model_of(context.scene)
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def work(self, context):
        model = os.path.abspath(bpy.path.abspath(self.filepath)) if self.filepath else model_of(context.scene)
        if not os.path.isfile(model):
            raise Failure("Choose the COLLADA file that this scene updates. Daedal's convert command makes a first one.")
        if root_of(model) and status_of(model)["asset"]:
            library("checkout", model)
        with tempfile.TemporaryDirectory() as folder:
            export = self.export(os.path.join(folder, Path(model).stem))
            rows, notes = run([*program(), "update", model, "--from", export], folder)
        is_near = bpy.data.filepath and Path(model).drive == Path(bpy.data.filepath).drive
        context.scene.daedal_model = bpy.path.relpath(model) if is_near else model
        counts = [f"{len(rows[0][kind])} {kind}" for kind in ("updated", "added", "removed", "ignored")]
        return [f"{Path(model).name}: {', '.join(counts)}.", *notes]

    def export(self, stem):
        if has_collada() and not self.use_gltf:
            bpy.ops.wm.collada_export(filepath=f"{stem}.dae", use_texture_copies=False)
            return f"{stem}.dae"
        bpy.ops.export_scene.gltf(filepath=f"{stem}.glb", export_cameras=True, export_lights=True)
        return f"{stem}.glb"


class LibraryMenu(bpy.types.Menu):
    bl_idname = "DAEDAL_MT_library"
    bl_label = "Daedal Library"

    def draw(self, _context):
        self.layout.operator(GetLatest.bl_idname)
        self.layout.operator(CheckOut.bl_idname)
        self.layout.operator(SendExport.bl_idname, text="Send Export...")
        self.layout.operator(CheckIn.bl_idname, text="Check In...")


class Preferences(bpy.types.AddonPreferences):
    bl_idname = __name__

    program: bpy.props.StringProperty(name="The daedal command", subtype="FILE_PATH", default="daedal")

    def draw(self, _context):
        self.layout.prop(self, "program")


def draw_in_file_menu(menu, _context):
    menu.layout.separator()
    menu.layout.menu(LibraryMenu.bl_idname)


CLASSES = (Preferences, CheckOut, GetLatest, CheckIn, SendExport, LibraryMenu)


def register():
    for each in CLASSES:
        bpy.utils.register_class(each)
    bpy.types.Scene.daedal_model = bpy.props.StringProperty(name="The model that Send Export updates")
    bpy.types.TOPBAR_MT_file.append(draw_in_file_menu)
    bpy.app.handlers.load_post.append(look_at_file)
    bpy.app.handlers.save_post.append(note_save)
    # A file may be open already, and Blender shows none while it registers an add-on.
    bpy.app.timers.register(note_save)


def unregister():
    bpy.app.handlers.save_post.remove(note_save)
    bpy.app.handlers.load_post.remove(look_at_file)
    bpy.types.TOPBAR_MT_file.remove(draw_in_file_menu)
    del bpy.types.Scene.daedal_model
    for each in reversed(CLASSES):
        bpy.utils.unregister_class(each)
