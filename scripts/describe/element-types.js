import { attributeDoc, docComment, inputType, parameterList } from './signatures.js';

const accessors = (attribute) =>
  `${attributeDoc(attribute)}get ${attribute.property}(): ${attribute.propertyType};
set ${attribute.property}(value: ${inputType(attribute)} | undefined);`;

function memberType(member) {
  const { kind, name, type, readonly } = member;
  if (kind === 'method') return `${name}(${parameterList(member)}): ${type};`;
  return `get ${name}(): ${type};${readonly ? '' : `\nset ${name}(value: ${type} | undefined);`}`;
}

const listenerMethod = (method, options) => `${method}<Type extends keyof Events>(
  type: Type,
  listener: (this: this, event: Events[Type]) => unknown,
  options?: boolean | ${options},
): void;
${method}(type: string, listener: EventListenerOrEventListenerObject, options?: boolean | ${options}): void;`;

/** The declaration of one tag's class. It extends HTMLElement, as Lit is no part of the public surface. */
export function elementTypes({ tag, className, description, attributes, members }) {
  const body = [
    ...attributes.map(accessors),
    ...members.map((member) => docComment(member.description) + memberType(member)),
    listenerMethod('addEventListener', 'AddEventListenerOptions'),
    listenerMethod('removeEventListener', 'EventListenerOptions'),
  ];
  return `type Events = Omit<HTMLElementEventMap, keyof MeshlightEventMap> & MeshlightEventMap;

${docComment(description)}declare class ${className} extends HTMLElement {
${body.join('\n').replace(/^/gm, '  ')}
}

declare global {
  interface HTMLElementTagNameMap {
    '${tag}': ${className};
  }
}

export { ${className} };
`;
}
