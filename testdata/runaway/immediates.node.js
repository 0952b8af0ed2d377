console.log('before');
(function two() { setImmediate(two); setImmediate(two); })();
