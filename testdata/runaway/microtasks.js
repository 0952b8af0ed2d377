console.log('before');
(function again() { Promise.resolve().then(again); })();
