console.log('before');
const emitter = new (require('events'))().setMaxListeners(0);
emitter.on('ping', function add() { emitter.on('ping', add); });
(function again() { emitter.emit('ping'); setImmediate(again); })();
