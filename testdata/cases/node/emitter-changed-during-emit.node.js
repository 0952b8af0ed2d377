// An emit calls the listeners that were there when it began, whatever they add or remove.
const emitter = new (require('events'))();
const say = (name) => () => console.log(name);
const second = say('second');
emitter.once('ping', () => {
  console.log('first');
  emitter.on('ping', say('appended'));
  emitter.prependListener('ping', say('prepended'));
  emitter.off('ping', second);
});
emitter.on('ping', second);
emitter.on('ping', function grow() {
  console.log('grow');
  emitter.on('ping', say('grown'));
});
for (const round of [1, 2, 3]) console.log(round, emitter.emit('ping'), emitter.listenerCount('ping'));
