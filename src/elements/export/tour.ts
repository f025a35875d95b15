import type { Story } from '../features/steps/story.js';
import type { Size } from '../viewer/surroundings.js';
import type { ExportHost } from './host.js';
import { CanvasSheet } from './overlay/canvas-sheet.js';
import { paintElement } from './overlay/element.js';

/** A step stays at least this long, and longer where its caption takes longer to read. */
const [LEAST_SECONDS, WORDS_A_SECOND] = [1.5, 3];
/** Round a caption, in CSS pixels. */
const MARGIN = 12;

/** A viewer's steps, played one after another for a video. */
export class Tour {
  /** Of the whole, at its own pace. */
  readonly seconds: number;
  /** Of the band for the captions, in CSS pixels. */
  readonly bandHeight: number;
  readonly #caption: HTMLElement;
  readonly #recording: ReturnType<Story['record']>;
  readonly #stops: { start: number; glide: number }[] = [];

  constructor(viewer: ExportHost, hasCaptions: boolean) {
    const story = viewer.story as Story;
    this.#recording = story.record();
    this.#caption = story.bar.caption;
    let time = 0;
    story.steps.forEach(({ values, textContent }, index) => {
      const glide = index ? values.duration : 0;
      const words = textContent.match(/\S+/g)?.length ?? 0;
      this.#stops.push({ start: time, glide });
      time += glide + Math.max(LEAST_SECONDS, words / WORDS_A_SECOND);
    });
    this.seconds = time;
    const { offsetHeight } = this.#caption.parentElement!;
    this.bandHeight = hasCaptions && offsetHeight ? offsetHeight + 2 * MARGIN : 0;
  }

  /** Shows the moment at which that fraction of the tour has passed. */
  seek(fraction: number): void {
    const time = fraction * this.seconds;
    const index = this.#stops.findLastIndex(({ start }) => start <= time);
    const { start, glide } = this.#stops[index];
    // At a low frame rate, the step before may not have been seen to arrive.
    if (index && this.#recording.step !== index + 1) this.#recording.show(index, 1);
    this.#recording.show(index + 1, glide ? Math.min((time - start) / glide, 1) : 1);
  }

  /** Paints the present caption in the middle of the band, which has that size and lies at the foot of the canvas. */
  paintCaption(canvas: HTMLCanvasElement, [width, height]: Size): void {
    if (!height) return;
    const context = canvas.getContext('2d')!;
    context.globalCompositeOperation = 'source-over';
    const range = new Range();
    range.selectNodeContents(this.#caption.firstElementChild!);
    const text = range.getBoundingClientRect();
    // Slides are often scaled as a whole.
    const zoom = this.#caption.getBoundingClientRect().width / this.#caption.offsetWidth || 1;
    const place = (rect: DOMRect): DOMRect =>
      new DOMRect(
        (rect.x - text.x - text.width / 2) / zoom,
        (rect.y - text.y - text.height / 2) / zoom,
        rect.width / zoom,
        rect.height / zoom,
      );
    const scale = Math.min(height / this.bandHeight, width / (text.width / zoom + 2 * MARGIN));
    const transform = new DOMMatrix().translate(width / 2, canvas.height - height / 2).scale(scale);
    const sheet = new CanvasSheet(context);
    sheet.group({ transform }, () => paintElement({ sheet, place }, this.#caption.firstElementChild!));
  }

  end(): void {
    this.#recording.end();
  }
}
