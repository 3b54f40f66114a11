/* litmus
version = 2
title = "An aborted pipe aborts the sink, then cancels the source"
source = "Streams Standard; Node, lib/internal/webstreams"
needs = ["node", "abort-signal", "web-streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["sink abort", "source cancel", "pipe rejected"] },
]
*/
const controller = new AbortController();
const source = new ReadableStream({ cancel: () => console.log('source cancel') });
source.pipeTo(new WritableStream({ abort: () => console.log('sink abort') }), { signal: controller.signal }).catch(() => console.log('pipe rejected'));
setImmediate(() => controller.abort());
