console.log('before');
(function more() { setInterval(more, 10); })();
