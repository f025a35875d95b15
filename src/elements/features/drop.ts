import { css, html, nothing, render } from 'lit';
import { droppedFiles } from '../../load/dropped-files.js';
import { openLocalModel, mainFile } from '../../load/local-files.js';
import type { Content } from '../content/content.js';
import { listen } from '../dom.js';
import type { LocalModel } from '../content/files.js';
import type { MeshContent } from '../tags/mesh/content.js';
import { addOverlay, type Feature } from './feature.js';

export interface DropHost extends Element {
  readonly content?: Content;
  resetCamera(): void;
}

const styles = css`
  .target {
    inset: 4px;
    width: auto;
    height: auto;
    border: 2px dashed var(--ml-accent);
    border-radius: 8px;
    background: color-mix(in srgb, var(--ml-accent) 12%, transparent);
  }
`;

/** Opens a model and its side files, dropped on the viewer or chosen with a button. */
export function attach(viewer: DropHost): Feature {
  const content = viewer.content as MeshContent;
  const overlays = [
    addOverlay(viewer, 'features', styles),
    addOverlay(viewer, 'buttons'),
    addOverlay(viewer, 'notices'),
  ];
  const [target, buttons, notices] = overlays.map(({ element }) => element);
  /** A reader has no console, so what their own files lack is said in the viewer. */
  let warnings: string[] = [];

  function showWarnings(messages: string[]): void {
    warnings = messages;
    const notice = html`<div part="notice" class="chip message">
      <p>${messages.join('\n')}</p>
      <button aria-label="Close" @click=${() => showWarnings([])}></button>
    </div>`;
    render(messages.length ? notice : nothing, notices);
  }

  function open(chosen: File[] | Promise<File[]>): void {
    const local: LocalModel = {
      async load(job, columns) {
        const files = await chosen;
        local.name = files.length ? mainFile(files).name : undefined;
        return openLocalModel(files, job, columns);
      },
    };
    showWarnings([]);
    content.open(local);
    viewer.resetCamera();
  }

  function takeChosen(event: Event): void {
    event.stopPropagation();
    const input = event.target as HTMLInputElement;
    if (input.files?.length) open([...input.files]);
    input.value = '';
  }

  const showTarget = (hovering: boolean): unknown =>
    render(html`<div class="layer target" ?hidden=${!hovering}></div>`, target);
  const withFiles = (handle: (transfer: DataTransfer) => void) => (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    showTarget(event.type !== 'drop');
    handle(event.dataTransfer);
  };
  const hover = withFiles((transfer) => (transfer.dropEffect = 'copy'));
  const drop = withFiles((transfer) => open(droppedFiles(transfer)));
  const stops = [
    listen(viewer, 'dragenter', hover),
    listen(viewer, 'dragover', hover),
    listen(viewer, 'dragleave', () => showTarget(false)),
    listen(viewer, 'drop', drop),
    listen(viewer, 'warning', ({ detail }: CustomEvent<{ message: string }>) => {
      if (content.showsLocal) showWarnings([...warnings, detail.message]);
    }),
  ];
  render(
    html`<button part="open" class="chip" @click=${() => buttons.querySelector('input')!.click()}>Open a model…</button
      ><input
        type="file"
        multiple
        hidden
        aria-label="Model and side files"
        @change=${takeChosen}
        @input=${(event: Event) => event.stopPropagation()}
      />`,
    buttons,
  );
  return {
    update: () => content.showsLocal || showWarnings([]),
    dispose() {
      for (const stop of stops) stop();
      for (const overlay of overlays) overlay.remove();
    },
  };
}
