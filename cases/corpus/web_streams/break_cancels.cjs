/* litmus
version = 2
title = "Leaving a for await loop cancels the stream first"
source = "Streams Standard; Node, lib/internal/webstreams"
needs = ["node", "web-streams"]
engine = "node"

[[witnessed]]
node = ["20.20.2", "22.24.0", "24.16.0", "26.10.0"]
complete = true
orders = [
  { lines = ["chunk 1", "source cancel", "loop left"] },
]
*/
const stream = new ReadableStream({ pull: (controller) => controller.enqueue(1), cancel: () => console.log('source cancel') });
(async () => {
  for await (const chunk of stream) {
    console.log('chunk', chunk);
    break;
  }
  console.log('loop left');
})();
