console.log('before');
(function two() { setTimeout(two); setTimeout(two); })();
