const { Worker, isMainThread, workerData, SHARE_ENV, BroadcastChannel } = require('worker_threads');
if (isMainThread) {
  const worker = new Worker(__filename, { stdin: true, stdout: true, env: SHARE_ENV });
  const channel = new BroadcastChannel('news');
  const heard = [];
  let text = '';
  channel.onmessage = ({ data }) => {
    heard.push(data);
    channel.close();
  };
  worker.stdin.write('one ');
  worker.stdin.end('two');
  worker.stdout.on('data', (chunk) => { text += chunk; });
  process.on('exit', () => console.log(JSON.stringify(text), heard, process.env.FROM_WORKER));
} else if (workerData) {
  console.log('inner has', workerData);
  const channel = new BroadcastChannel('news');
  channel.postMessage({ depth: 2 });
  channel.close();
} else {
  let input = '';
  process.env.FROM_WORKER = 5;
  process.stdin.on('data', (chunk) => { input += chunk; }).on('end', () => new Worker(__filename, { workerData: input.toUpperCase() }));
}
