// Run with --host node.
const http = require('node:http');

http.createServer(function handle(request, response) {
  console.log('serving', request.url);
  if (request.url === '/slow') {
    const until = Date.now() + 300;
    while (Date.now() < until);
  }
  response.end('done');
}).listen(3000);
