import { X } from 'lucide-react';
import { useState } from 'react';
import { isSameTool, toolName } from '../../shared/ownership/tools';
import { useApp } from '../store/app';
import { Button, IconButton } from '../ui/button';
import { changeSetting } from './change';

/** These are listed before they have a program. */
const COMMON_TOOLS = ['Blender', 'Maya', '3ds Max', 'SketchUp'];

export function SearchPaths() {
  const folders = useApp(({ settings }) => settings.searchPaths);
  return (
    <>
      {folders.map((folder) => (
        <div key={folder} className="preferences-place">
          <Path path={folder} />
          <IconButton
            icon={X}
            label={`Stop searching ${folder}`}
            onPress={() => changeSetting({ kind: 'remove-search-path', folder })}
          />
        </div>
      ))}
      <div className="preferences-place">
        <span className="ui-dim">Missing textures and references are looked for at any depth in these folders.</span>
        <Button onPress={() => changeSetting({ kind: 'add-search-path' })}>Add a Folder…</Button>
      </div>
    </>
  );
}

export function Programs() {
  const { imageEditor, toolPrograms } = useApp(({ settings }) => settings);
  const [typed, setTyped] = useState('');
  const tools = [...new Set([...COMMON_TOOLS, ...Object.keys(toolPrograms)])];
  const other = tools.find((tool) => isSameTool(tool, toolName(typed))) ?? toolName(typed);
  function chooseOther(): void {
    if (!other) return;
    changeSetting({ kind: 'choose-program', tool: other });
    setTyped('');
  }
  return (
    <>
      <Program program={imageEditor} />
      {tools.map((tool) => (
        <Program key={tool} tool={tool} program={toolPrograms[tool]} />
      ))}
      <div className="preferences-place">
        <span className="preferences-name">Another tool</span>
        <span className="ui-field">
          <input
            aria-label="Another tool"
            placeholder="Its name, as the Ownership panel gives it"
            maxLength={100}
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
            onKeyDown={({ key }) => key === 'Enter' && chooseOther()}
          />
        </span>
        <Button aria-label="Choose a program for that tool" isDisabled={!other} onPress={chooseOther}>
          Choose…
        </Button>
      </div>
    </>
  );
}

/** Without a tool, the image editor. */
function Program({ tool, program }: { tool?: string; program?: string }) {
  const name = tool ?? 'Images';
  return (
    <div className="preferences-place" role="group" aria-label={name}>
      <span className="preferences-name ui-clip">{name}</span>
      {program ? <Path path={program} /> : <span className="ui-dim">{tool ? 'Not set' : 'The system’s choice'}</span>}
      {program && (
        <IconButton
          icon={X}
          label={`Forget the program for ${name}`}
          onPress={() => changeSetting({ kind: 'forget-program', tool })}
        />
      )}
      <Button
        aria-label={`Choose a program for ${name}`}
        onPress={() => changeSetting({ kind: 'choose-program', tool })}
      >
        Choose…
      </Button>
    </div>
  );
}

/** A long one loses its start, since its end tells more. */
function Path({ path }: { path: string }) {
  return (
    <span className="ui-clip preferences-path" title={path}>
      <bdi>{path}</bdi>
    </span>
  );
}
