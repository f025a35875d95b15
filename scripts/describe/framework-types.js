import { elements } from './describe.js';
import { attributeDoc, docComment, inputType } from './signatures.js';

const indent = (lines, depth) => lines.join('\n').replace(/^/gm, '  '.repeat(depth));
const prop = (doc, name, type) => `${doc}'${name}'?: ${type} | undefined;`;

function propsOf({ className, attributes, members, events }, handlerName) {
  const lines = [
    ...attributes.flatMap((attribute) =>
      [...new Set([attribute.name, attribute.property])].map((name) =>
        prop(attributeDoc(attribute), name, inputType(attribute)),
      ),
    ),
    ...members
      .filter(({ kind, readonly }) => kind === 'field' && !readonly)
      .map(({ name, description, type }) => prop(docComment(description), name, type)),
    ...events.map(({ name, description }) =>
      prop(docComment(description), handlerName(name), `((event: MeshlightEventMap['${name}']) => void)`),
    ),
  ];
  return `interface ${className}Props {\n${indent(lines, 1)}\n}`;
}

function tagsAndProps(handlerName) {
  return {
    props: elements.map((element) => propsOf(element, handlerName)).join('\n\n'),
    tags: elements.map(
      ({ tag, className, description }) => `${docComment(description)}'${tag}': Tag<${className}, ${className}Props>;`,
    ),
  };
}

/** React listens for exactly the name that follows `on`. */
export function reactTypes() {
  const { props, tags } = tagsAndProps((event) => `on${event}`);
  return `import type { DetailedHTMLProps, HTMLAttributes } from 'react';

${props}

/** React never calls these on a custom element: use onload, onerror and onprogress. */
type NeverCalled = 'onLoad' | 'onError' | 'onProgress';

type Tag<Element, Props> = Omit<DetailedHTMLProps<HTMLAttributes<Element>, Element>, keyof Props | NeverCalled> & Props;

declare module 'react' {
  namespace JSX {
    interface IntrinsicElements {
${indent(tags, 3)}
    }
  }
}

export {};
`;
}

/** Vue's checker knows `@camera-change` as `onCameraChange`. */
export function vueTypes() {
  const { props, tags } = tagsAndProps((event) => `on-${event}`.replace(/-(.)/g, (_, letter) => letter.toUpperCase()));
  return `import type { HTMLAttributes, PublicProps } from 'vue';

${props}

type Tag<Element, Props> = new () => Element & { $props: Omit<HTMLAttributes, keyof Props> & PublicProps & Props };

declare module 'vue' {
  interface GlobalComponents {
${indent(tags, 2)}
  }
}

export {};
`;
}
