// scripts/site/assets.js provides these.

declare module 'site:examples' {
  const examples: { name: string; title: string; markup: string }[];
  export default examples;
}

declare module 'site:files' {
  /** The models and textures that lie beside the pages. */
  const names: string[];
  export default names;
}

declare module 'site:library' {
  /** The paths of the drop-in script and its chunks. */
  const paths: string[];
  export default paths;
}

declare module 'site:tags' {
  export interface Attribute {
    name: string;
    description: string;
    type: string;
    default?: string;
  }
  const tags: { name: string; description: string; attributes: Attribute[] }[];
  export default tags;
}

declare module 'site:viewers' {
  const tags: string[];
  export default tags;
}

declare module 'site:formats' {
  const formats: { names: string; tableExtensions: string[] };
  export default formats;
}
