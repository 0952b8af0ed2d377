console.log('slow start'); await 0; console.log('slow end'); (async () => { for (let i = 0; i < 5; i++) { await 0; console.log('s' + i); } })();
