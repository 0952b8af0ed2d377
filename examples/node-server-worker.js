// Run with --host node.
const http = require('node:http');
const { Worker, isMainThread, parentPort } = require('node:worker_threads');

if (isMainThread) {
  http.createServer(function handle(request, response) {
    const answer = (text) => {
      console.log('answering', request.url);
      response.end(text);
    };
    if (request.url === '/slow') new Worker(__filename).once('message', answer);
    else answer('done');
  }).listen(3000);
} else {
  const until = Date.now() + 300;
  while (Date.now() < until);
  parentPort.postMessage('done');
}
