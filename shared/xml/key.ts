/** Names an element within a workspace. It survives edits, moves, undo and save. */
export type Key = number;
