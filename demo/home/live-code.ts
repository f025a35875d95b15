const token = (className: string, textContent: string): HTMLElement =>
  Object.assign(document.createElement('span'), { className, textContent });

/** Keeps the last line of `code` equal to the element's tag as its panel changes it. */
export function mirrorAttributes(element: Element, code: Element): void {
  const nodes = [...code.childNodes];
  const firstLine = nodes.slice(0, nodes.findIndex((node) => node.textContent === '\n') + 1);
  const punctuation = (text: string): Node => token('tok-punctuation', text);
  const tagName = (): Node => token('tok-typeName', element.localName);

  element.addEventListener('input', () => {
    const attributes = [...element.attributes].flatMap(({ name, value }) => [
      ' ',
      token('tok-propertyName', name),
      ...(value ? [punctuation('='), token('tok-string', `"${value.replaceAll('"', '&quot;')}"`)] : []),
    ]);
    const line = [punctuation('<'), tagName(), ...attributes, punctuation('></'), tagName(), punctuation('>')];
    code.replaceChildren(...firstLine, ...line);
  });
}
