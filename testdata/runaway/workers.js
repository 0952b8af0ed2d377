console.log('before');
const url = URL.createObjectURL(new Blob(['setInterval(() => {}, 1000)']));
while (true) new Worker(url);
