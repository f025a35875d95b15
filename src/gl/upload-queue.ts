// A large scene goes to the GPU over several tasks, since a browser holds the page in an upload that it has no room for.

/** What is sent in one task of the queue. A picture may send twice as much, so that a modest scene never waits. */
const BYTES_AT_A_TIME = 6 * 2 ** 20;
/** A picture that the next frame may outdate is of no use later, so it may send as much as a frame's script can make. */
const BYTES_IF_FLEETING = 40 * 2 ** 20;
const POLL_MS = 4;

/** Sends the next part of a buffer, and gives its size in bytes, or 0 once there is none. */
export type SendPart = () => number;

const queue = new Set<SendPart>();
let bytesLeft = Infinity;
let isPutOff = false;
let draining: Promise<void> | undefined;

class PicturePutOff extends Error {}

/** Takes that much from what the picture in hand may send, if there is enough. */
export function maySend(bytes: number): boolean {
  if (bytes > bytesLeft) return false;
  bytesLeft -= bytes;
  return true;
}

export function sendLater(send: SendPart): void {
  queue.add(send);
  isPutOff = true;
}

/** Once it is, nothing more of it need be drawn, but its other buffers should join the queue. */
export const isPicturePutOff = (): boolean => isPutOff;

/** Comes before anything relies on what has been drawn. */
export function endIfPutOff(): void {
  if (isPutOff) throw new PicturePutOff();
}

async function untilIdle(gl: WebGL2RenderingContext): Promise<void> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl.flush();
  // A hidden page has nobody to hold, and its timers fire only once a second.
  while (fence && !document.hidden && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED)
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  gl.deleteSync(fence);
}

async function drain(gl: WebGL2RenderingContext): Promise<void> {
  while (queue.size) {
    await untilIdle(gl);
    let sent = 0;
    for (const send of queue) {
      while (sent < BYTES_AT_A_TIME && queue.has(send)) {
        const bytes = send();
        if (!bytes) queue.delete(send);
        sent += bytes;
      }
    }
  }
}

/** A promise while buffers are in the queue. */
export const uploadsSent = (): Promise<void> | undefined => draining;

/** Gives nothing for a picture with too much to send at once. It can be drawn once `uploadsSent`. */
export function uploadingInParts<Result>(
  gl: WebGL2RenderingContext,
  draw: () => Result,
  isFleeting = false,
): Result | undefined {
  bytesLeft = isFleeting ? BYTES_IF_FLEETING : 2 * BYTES_AT_A_TIME;
  try {
    return draw();
  } catch (error) {
    if (!(error instanceof PicturePutOff)) throw error;
    draining ??= drain(gl).finally(() => (draining = undefined));
    return undefined;
  } finally {
    [bytesLeft, isPutOff] = [Infinity, false];
  }
}
