console.log('before');
(async () => { while (true) await null; })();
