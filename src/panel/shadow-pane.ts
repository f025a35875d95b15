import { Pane, type TpPluginBundle } from 'tweakpane';

let collected = '';

/** Tweakpane puts its CSS in the document's head, where a shadow root cannot see it and a policy may forbid it. */
export class ShadowPane extends Pane {
  /** Known once a pane has been made. */
  static get css(): string {
    return collected;
  }

  override registerPlugin(bundle: TpPluginBundle): void {
    // Its one image is a data: URL, which a strict policy reports; the panel's own styles draw it as a gradient.
    collected ||= bundle.css?.replace(/url\(data:[^)]*\)/g, 'none') ?? '';
    super.registerPlugin({ ...bundle, css: undefined });
  }
}
