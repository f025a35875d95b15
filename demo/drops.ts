/** Takes files dropped anywhere on the page, before the editor or a `droppable` viewer can. */
export function onDroppedFiles(open: (files: File[]) => void): void {
  function take(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === 'drop') open([...event.dataTransfer.files]);
  }
  for (const type of ['dragenter', 'dragover', 'drop'] as const) addEventListener(type, take, true);
}
