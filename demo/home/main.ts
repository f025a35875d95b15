import { mirrorAttributes } from './live-code.js';
import { playWhenAttended } from './playback.js';

async function copyCode(button: HTMLElement): Promise<void> {
  const code = button.closest('.source, .window')!.querySelector('code')!;
  try {
    await navigator.clipboard.writeText(code.textContent);
    button.textContent = 'Copied';
  } catch {
    getSelection()?.selectAllChildren(code);
    button.textContent = 'Selected';
  }
  setTimeout(() => (button.textContent = 'Copy'), 1500);
}

for (const button of document.querySelectorAll<HTMLElement>('[data-copy]')) {
  button.addEventListener('click', () => void copyCode(button));
}
mirrorAttributes(document.querySelector('.window mesh-viewer')!, document.querySelector('.window code')!);
playWhenAttended([...document.querySelectorAll('.card')]);
