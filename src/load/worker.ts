import { formatNamed } from '../core/formats/formats.js';
import { IncomingFile } from '../core/formats/incoming-file.js';
import { loadReader } from '../core/formats/read-geometry.js';
import '../core/geometry/flatten.js';
import { messageOf } from './job.js';
import {
  read,
  runTask,
  type FromWorker,
  type Notice,
  type Piece,
  type Preview,
  type ReadTask,
  type Task,
} from './tasks.js';
import { buffersIn } from './transfer.js';

let incoming: Promise<IncomingFile> | undefined;

const send = (message: FromWorker | Preview): void => postMessage(message, { transfer: [...buffersIn(message)] });

const preview = (model: Preview['preview']): void => send({ preview: model });

/** Whatever fails here is asked for again, and reported, by the task that follows. */
function prepare({ name }: Notice): void {
  const format = formatNamed(name);
  if (format) loadReader(format).catch(() => {});
  else if (name.endsWith('.nii')) import('../core/volume/read/read-volume.js').catch(() => {});
}

function receive({ bytes, name, length, assets }: Piece): void {
  const asset = (wanted: string): Promise<Uint8Array> => Promise.resolve(assets!.get(wanted)!);
  incoming =
    incoming?.then((file) => (file.add(bytes), file)) ?? IncomingFile.open(name, bytes, length, { asset, preview });
  // The task that follows reports it.
  incoming.catch(() => {});
}

async function readIncoming(task: ReadTask): Promise<unknown> {
  const arriving = incoming!;
  incoming = undefined;
  const { bytes, headStart } = await arriving;
  return read({ ...task, bytes }, { headStart, preview });
}

addEventListener('message', ({ data }: MessageEvent<Task | Piece | Notice>) => {
  if (data.kind === 'notice') return prepare(data);
  if (data.kind === 'piece') return receive(data);
  (incoming ? readIncoming(data as ReadTask) : data.kind === 'read' ? read(data, { preview }) : runTask(data))
    .then((result) => send({ result }))
    .catch((error) => send({ failure: messageOf(error) }));
});

postMessage('ready');
