import viewerTags from 'site:viewers';

/** Selects every tag that has a canvas. */
export const VIEWERS = viewerTags.join();

/** What the site uses of a viewer. Declared here so that it can be checked before the library is built. */
export interface Viewer extends HTMLElement {
  cameraPosition: number[];
  cameraTarget: number[];
  camera: string;
  view: string | null;
  paused: boolean;
  time: number;
  readonly canvas?: HTMLCanvasElement;
  readonly settings: { cameraTarget: number[] | null };
  readonly painter: { viewport?: [width: number, height: number] };
  readonly cameraController: {
    moved: boolean;
    attributesAt(time: number): { cameraPosition: number[]; cameraTarget: number[] } | undefined;
  };
  rendered(): Promise<void>;
  toBlob(options?: object): Promise<Blob>;
  toVideo(options?: object): Promise<Blob>;
  toModel(format: string): Promise<Blob>;
  outline(tag?: Element): Promise<void>;
}

/** What the site uses of a `<mesh-viewer>` or a `<scene-mesh>`. */
export interface MeshTag extends Element {
  measure(): { min: number[]; max: number[] };
  readonly parts: { name: string }[];
  readonly content?: { file?: { model: { meshes: { streams: { colors?: unknown } }[] } } };
}
