const FADE_MS = 4000;
const shown = new Map<string, HTMLElement>();

export function dismiss(topic: string): void {
  shown.get(topic)?.remove();
  shown.delete(topic);
}

export function button(label: string, action: () => void, className = 'primary'): HTMLElement {
  return Object.assign(document.createElement('button'), { textContent: label, onclick: action, className });
}

/** Shows a message in place of the last on its topic, until it is dismissed. */
export function notify(topic: string, message: string, ...controls: HTMLElement[]): HTMLElement {
  dismiss(topic);
  const close = button('✕', () => dismiss(topic), '');
  close.ariaLabel = 'Dismiss';
  const notice = Object.assign(document.createElement('div'), { className: `notice ${topic}` });
  notice.append(Object.assign(document.createElement('span'), { textContent: message }), ...controls, close);
  document.querySelector('#notices')!.append(notice);
  shown.set(topic, notice);
  return notice;
}

export function confirmDone(message: string): void {
  const notice = notify('done', message);
  setTimeout(() => notice.remove(), FADE_MS);
}

export function complain(error: unknown): void {
  notify('problem', error instanceof Error ? error.message : String(error));
}
