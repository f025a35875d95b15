export interface PictureOptions {
  /** In pixels, up to 16,384. With only one of `width` and `height`, the figure keeps its shape. */
  width?: number;
  height?: number;
  /** A CSS colour behind the figure. Unset, it is transparent or, in a JPEG, the page's. */
  background?: string;
  /** Trims the empty margin. */
  crop?: boolean;
  /** By default, PNG. An SVG holds the 3D picture as an image, with ticks, labels and legends as text and shapes. */
  type?: 'image/png' | 'image/jpeg' | 'image/svg+xml';
  /** Unless it is false, labels, ticks, dimensions and legends are included. */
  labels?: boolean;
}

export interface VideoOptions {
  /** In seconds, up to 600. Unset: the tour of its steps, the viewer's `duration`, one turn of `auto-rotate`, or the longest clip. */
  duration?: number;
  /** Frames a second, from 1 to 120. Unset, 30. */
  fps?: number;
  /** An even number of pixels, up to 4,096. With only one of `width` and `height`, the figure keeps its shape. */
  width?: number;
  height?: number;
  /** A CSS colour behind the figure. Unset, it is the page's. */
  background?: string;
  /** Unless it is false, labels, ticks, dimensions and legends are included. */
  labels?: boolean;
  /** Stops the recording, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Called after each frame, with the fraction that is done. */
  onProgress?: (fraction: number) => void;
}
