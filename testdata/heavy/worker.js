const source = 'onmessage = ({ data }) => { let n = 0; for (let i = 0; i < data; i++) n += 2; postMessage(n); }';
const worker = new Worker(URL.createObjectURL(new Blob([source])));
worker.onmessage = ({ data }) => console.log(data);
worker.postMessage(1e9);
// 2000000000
