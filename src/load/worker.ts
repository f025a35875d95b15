import { messageOf } from './job.js';
import { runTask, type FromWorker, type Services, type ToWorker } from './tasks.js';

const send = (message: FromWorker, transfer: ArrayBuffer[] = []): void => postMessage(message, { transfer });

const answers = new Map<number, (bytes: Uint8Array) => void>();
let lastId = 0;

function ask(service: keyof Services, name = ''): Promise<Uint8Array> {
  return new Promise((resolve) => {
    answers.set(++lastId, resolve);
    send({ type: 'ask', id: lastId, service, name });
  });
}

function buffersIn(value: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(value)) return [value.buffer as ArrayBuffer];
  return value && typeof value === 'object' ? Object.values(value).flatMap(buffersIn) : [];
}

addEventListener('message', ({ data }: MessageEvent<ToWorker>) => {
  if ('answerTo' in data) {
    answers.get(data.answerTo)!(data.bytes!);
    answers.delete(data.answerTo);
    return;
  }
  runTask(data.task, { readFile: (name) => ask('readFile', name), dracoWasm: () => ask('dracoWasm') })
    .then((result) => send({ type: 'done', result }, [...new Set(buffersIn(result))]))
    .catch((error) => send({ type: 'failed', message: messageOf(error) }));
});

send({ type: 'ready' });
