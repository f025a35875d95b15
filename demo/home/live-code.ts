const token = (className: string, textContent: string): HTMLElement =>
  Object.assign(document.createElement('span'), { className, textContent });

const isName = (node: Node): boolean => (node as Element).className === 'tok-propertyName';

/** The highlighted nodes of the start tag that has this index, from its name up to its `>`. */
function startTag(code: Element, index: number): ChildNode[] {
  const names = [...code.querySelectorAll('.tok-typeName')].filter((name) => name.previousSibling?.textContent === '<');
  const nodes: ChildNode[] = [];
  for (let node: ChildNode = names[index]; node.textContent !== '>'; node = node.nextSibling!) nodes.push(node);
  return nodes;
}

/** What parts this tag's attributes: a space, or a line break and an indent. */
const gapIn = (tag: ChildNode[]): string => /^\S*(\s+)/.exec(tag.map((node) => node.textContent).join(''))?.[1] ?? ' ';

/** A drag writes more decimals than a line has room for. */
const shortened = (value: string): string =>
  value.replace(/\d+\.\d{4,}/g, (digits) => `${Number(Number(digits).toFixed(3))}`);

function writeAttribute(tag: ChildNode[], name: string, value: string | null): void {
  let at = tag.find((node) => isName(node) && node.textContent === name);
  const last = tag.findLast((node) => node.textContent!.trim())!;
  if (!at && value === null) return;
  if (!at) last.after(gapIn(tag), (at = token('tok-propertyName', name)));
  if (at.nextSibling!.textContent === '=') [at.nextSibling!, at.nextSibling!.nextSibling!].forEach((n) => n.remove());
  if (value)
    at.after(
      token('tok-punctuation', '='),
      token('tok-string edited', `"${shortened(value).replaceAll('"', '&quot;')}"`),
    );
  if (value !== null) return;
  // Its line break and indent go with it.
  while (!at.previousSibling!.textContent!.trim()) at.previousSibling!.remove();
  at.remove();
}

/** Keeps `code`, the highlighted markup of `stage`, in step with what a reader edits there. */
export function mirrorEdits(stage: Element, code: Element): void {
  let written: Element[] | undefined;
  // The panel's list of parts adds tags that the code lacks, so the tags are counted before a reader can use it.
  for (const type of ['pointerdown', 'keydown'])
    stage.addEventListener(
      type,
      () => stage.querySelector('template') ?? (written ??= [...stage.querySelectorAll('*')]),
      true,
    );
  const observer = new MutationObserver((records) => {
    const elements = written ?? [...stage.querySelectorAll('*')];
    for (const { target, attributeName } of records) {
      const index = elements.indexOf(target as Element);
      if (index >= 0)
        writeAttribute(startTag(code, index), attributeName!, elements[index].getAttribute(attributeName!));
    }
  });
  observer.observe(stage, { attributes: true, subtree: true });
}
