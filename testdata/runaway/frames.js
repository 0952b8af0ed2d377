console.log('before');
(function two() { requestAnimationFrame(two); requestAnimationFrame(two); })();
