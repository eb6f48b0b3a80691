import type { Diagnostic } from '../diagnostic';
import type { Edit } from '../edits';
import type { ChannelTarget } from '../edits/set-material';
import type { Contents, Details } from '../inspect/types';
import type { TourBook } from '../tours/tour';
import type { Key } from '../xml/key';
import type { AnimationChannels } from './animation';
import type { PipelineChannels } from './pipeline';
import type { PackedUpdate } from './packed-update';
import type { CollisionChannels, KeptDraft } from './collision';
import type { CompareChannels } from './compare';
import type { ConvertChannels } from './convert';
import type { DiskChannels } from './disk';
import type { MaterialChannels } from './materials';
import type { OwnershipChannels } from './ownership';
import type { PhysicsChannels } from './physics';
import type { Joining, ReferenceChannels } from './references';
import type { TourChannels } from './tours';
import type { ValidationChannels } from './validation';

/** What a window asks of a workspace, over a port of their own. */
export interface WorkspaceChannels extends FeatureChannels {
  showScene(scene: Key): void;
  /** 0 is the full mesh. One with fewer levels of detail shows its last. */
  showLevel(level: number): void;
  /** Puts the collision node that this window is working on into the journal. Null takes it out. */
  keepDraft(draft: KeptDraft | null): void;
  /** The one that a window or a process has left behind, if no other window has it. */
  takeDraft(none: null): KeptDraft | null;
}

/** Those that are the same for every window. */
export type FeatureChannels = EditingChannels &
  AnimationChannels &
  PipelineChannels &
  ReferenceChannels &
  TourChannels &
  ValidationChannels &
  CollisionChannels &
  CompareChannels &
  ConvertChannels &
  DiskChannels &
  PhysicsChannels &
  MaterialChannels &
  OwnershipChannels;

export interface EditingChannels {
  /** The edits are one undo step, under one prompt. It rejects with a message for the user. */
  edit(edits: Edit[]): EditResult;
  undo(none: null): void;
  redo(none: null): void;
  /** Answers once all that was asked before it is done. */
  settle(none: null): void;
  /** Any element: a node, a material, or the subject of a diagnostic. */
  inspect(element: Key): Details;
  contents(none: null): Contents;
  /** The image's file, still encoded. */
  image(image: Key): Uint8Array;
  /** The file that an `<include>`, an image or a face of a cube map names. */
  linkedFile(element: Key): Uint8Array;
}

/** What a workspace tells its windows. */
export interface ViewChannels {
  update(update: PackedUpdate): void;
  /** Null once everything has been sent. The first null ends the opening. */
  progress(progress: Progress | null): void;
  state(state: WorkspaceState): void;
  diagnostics(diagnostics: Diagnostic[]): void;
}

/** What the main process asks of a workspace. Each rejects with a message for the user. */
export interface HostedChannels {
  /** Once for each process. Ending the process cancels it. */
  open(file: { path: string; searchPaths: string[]; forPicture?: boolean }): void;
  /** Without a path, in place. `overwrite` saves even though another program has changed the file. */
  save(options: { path?: string; overwrite?: boolean }): 'saved' | 'changed-on-disk';
  /** Saves the viewpoints and tours where the user chooses, and answers whether it did. */
  saveTours(none: null): boolean;
  /** The user's search paths have changed. */
  searchIn(folders: string[]): void;
  /** The library has replaced the file. Unsaved edits give way to it. */
  reload(none: null): void;
  /** Reads a copy of another revision of the file, for the next comparison with what is `offered`. */
  offerVersion(version: { copy: string; name: string }): void;
  /** The user has dropped these files into the scene. */
  dropped(files: { paths: string[]; joining: Joining }): void;
  /** The user has dropped this file on a channel of a material. */
  droppedImage(drop: { path: string; target: ChannelTarget }): void;
}

/** What a workspace asks of the main process. */
export interface HostChannels {
  state(state: WorkspaceState): void;
  /** Shows the question in a native dialog, and answers with the id of a choice or with `cancel`. */
  ask(question: Question): string;
  /** A native file dialog. Null if it is cancelled. */
  choosePath(request: PathRequest): string | null;
  /** Opens the file in a tab of its own, or shows the tab that has it. */
  openTab(path: string): void;
  /** Opens the file in the user's image editor, if it is an image. */
  editImage(path: string): void;
  /** The folders in which the user has missing files looked for. A list replaces them first. */
  searchPaths(folders: string[] | null): string[];
  /** Ends this process, and opens the file in a new one, in the same tab. */
  reopen(none: null): void;
  /** The file was read, but its scene cannot be shown: it is past a limit, say. */
  failed(message: string): void;
}

export interface PathRequest {
  purpose: 'open' | 'save' | 'folder';
  title: string;
  /** Without dots. */
  extensions?: string[];
  /** The path that the dialog starts at. */
  suggestion?: string;
}

/** Sent to a workspace process with one port, on which it then serves a window. It may come before `open`. */
export const CONNECT = 'connect';

/** A workspace's message to the main process. `asker` counts its ports from 0, and names the one whose request led to it. */
export interface FromWorkspace {
  message: unknown;
  asker?: number;
}

export interface Question {
  message: string;
  detail: string;
  /** The first is the default. The dialog adds Cancel as the last button. */
  choices: { id: string; label: string }[];
}

export interface EditResult {
  status: 'applied' | 'unchanged' | 'cancelled';
  /** What the user should be told, such as what the edit had to leave alone. */
  notes?: string[];
}

export interface Progress {
  label: string;
  /** From 0 to 1; absent while unknown. */
  done?: number;
}

export interface WorkspaceState {
  path: string;
  /** True for a glTF, PLY, OBJ or STL file: it has no COLLADA file yet, so Save means Save As. */
  imported: boolean;
  /** What Save writes, if that is another file than `path`. */
  savesTo?: string;
  dirty: boolean;
  /** The engine whose own files these are, and which will build their collision. */
  engine?: 'dagor';
  /** Grows with every edit, undo and redo, so that panels know when to ask again. */
  revision: number;
  /** Of a recovery, a reload or the journal, to be shown once. */
  news?: string;
  /** The labels of the steps that undo and redo would take. */
  undo?: string;
  redo?: string;
  /** The document's root element. */
  document: Key;
  /** The file's own unit and up axis. */
  unit: { name: string; meter: number };
  upAxis: 'X_UP' | 'Y_UP' | 'Z_UP';
  scenes: { key: Key; name: string }[];
  /** The most levels of detail that a mesh has. */
  levels?: number;
  /** They are no part of the file, and so do not make it dirty. */
  tours?: TourBook;
  unsavedTours?: boolean;
}
