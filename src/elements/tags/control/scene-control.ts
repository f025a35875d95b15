import type { ControlBinding } from './binding.js';
import { emit, make } from '../../dom.js';
import { ParamElement, withParams } from '../../param-element.js';
import { controlParams } from './params.js';

/** An inline, labelled native control for one attribute or uniform of another tag. Its children are its label. */
export class SceneControl extends withParams(ParamElement, controlParams) {
  #Binding?: typeof ControlBinding;
  #binding?: ControlBinding;

  /** @internal */
  override connectedCallback(): void {
    super.connectedCallback();
    this.requestUpdate();
  }

  /** @internal */
  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#binding?.dispose();
    this.#binding = undefined;
  }

  /** @internal */
  override paramChanged(): void {
    this.requestUpdate();
  }

  /** @internal The inputs are downloaded only by pages that have a control. */
  protected override async scheduleUpdate(): Promise<void> {
    while (!this.#Binding) {
      try {
        this.#Binding = (await import('./binding.js')).ControlBinding;
      } catch (error) {
        await this.#offerRetry(error as Error);
      }
    }
    void super.scheduleUpdate();
  }

  /** Resolves when the reader presses the button that stands in for the control. */
  async #offerRetry({ message }: Error): Promise<void> {
    emit(this, 'error', { message: `Part of meshlight did not load: ${message}` });
    const button = make('button', { title: message }, 'This control did not load. Retry');
    this.renderRoot.append(button);
    await new Promise((resolve) => (button.onclick = resolve));
    button.remove();
  }

  /** @internal */
  protected override updated(): void {
    if (this.isConnected) this.#binding ??= new this.#Binding!(this);
    this.#binding?.update();
  }
}
